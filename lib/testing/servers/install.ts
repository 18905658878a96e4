import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";

/** Each has an environment of its own: in a shared one, Ollama loads llama.cpp's libraries and crashes. */
const PACKAGES = { ollama: "ollama=0.24.0=cpu*", "llama-server": "llama.cpp=9222=cpu*" };

const folderOf = (spec: string) => path.resolve(".cache/servers", spec.split("=").slice(0, 2).join("-"));

/** Tests run these, and never a server from the PATH. */
export const binaryOf = (program: keyof typeof PACKAGES) =>
  path.join(folderOf(PACKAGES[program]), "bin", program);

/** Installs both servers from conda-forge, unless they are there. */
export function setup(): void {
  for (const spec of Object.values(PACKAGES)) {
    const folder = folderOf(spec);
    const finished = path.join(folder, ".installed");
    if (fs.existsSync(finished)) continue;
    fs.rmSync(folder, { recursive: true, force: true });
    const options = [
      "--yes",
      "--quiet",
      "--prefix",
      folder,
      "--override-channels",
      "--channel",
      "conda-forge",
    ];
    const { error, status } = spawnSync("micromamba", ["create", ...options, spec], { stdio: "inherit" });
    if (error)
      throw new Error(
        "These tests need micromamba on the PATH, to install Ollama and llama.cpp from conda-forge. " +
          "See https://mamba.readthedocs.io for how to get it.",
      );
    if (status !== 0) throw new Error(`micromamba could not install ${spec} from conda-forge.`);
    fs.writeFileSync(finished, "");
  }
}
