import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";

/** Each peer's version, and the packages that it is used with. */
const PEERS = {
  rulesync: ["17.0.0"],
  "backlog.md": ["1.52.0"],
  "@langchain/langgraph": [
    "1.7.5",
    "@langchain/langgraph-checkpoint-postgres@1.2.0",
    "@langchain/core@1.5.1",
    "@langchain/openai@1.5.8",
  ],
};

/** Installs the peer, apart from the project's own dependencies, and returns its node_modules. */
export function installPeer(name: keyof typeof PEERS): string {
  const [version, ...companions] = PEERS[name];
  const wanted = `${name}@${version}`;
  const folder = path.resolve(".cache", "peers", wanted);
  if (!fs.existsSync(path.join(folder, "package-lock.json"))) {
    console.error(`Installing ${wanted}`);
    fs.mkdirSync(folder, { recursive: true });
    const args = ["install", "--prefix", folder, "--ignore-scripts", "--loglevel=error", wanted];
    execFileSync("npm", [...args, ...companions], { stdio: ["ignore", 2, 2] });
  }
  return path.join(folder, "node_modules");
}
