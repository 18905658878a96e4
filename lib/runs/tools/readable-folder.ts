import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { env } from "@/lib/core/env";
import { AppError } from "@/lib/core/errors";

const real = (location: string) => (fs.existsSync(location) ? fs.realpathSync(location) : location);

const holds = (outer: string, inner: string) =>
  path.join(inner, path.sep).startsWith(path.join(outer, path.sep));

/** Agents can read the whole folder, so it must not hold the board's secrets or the CLIs' sign-ins. */
export function requireReadableFolder(typed: string): string {
  const refuse = (reason: string) => new AppError("invalid", `The folder ${reason}.`);
  if (!path.isAbsolute(typed))
    throw refuse("must be an absolute path on the server, such as /srv/checkouts/app");
  if (!fs.existsSync(typed) || !fs.statSync(typed).isDirectory())
    throw refuse(`${typed} is not a folder on the server`);
  const [folder, data] = [real(typed), real(env.dataDir())];
  if (holds(folder, data) || holds(data, folder)) throw refuse("must be apart from the board's data folder");
  if (holds(folder, real(os.homedir())))
    throw refuse("must not hold the server's home folder, where sign-ins are kept");
  return folder;
}
