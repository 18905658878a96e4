import fs from "node:fs";
import os from "node:os";
import { hashOf } from "@/lib/projects/documents/hash";

/** Lets the board recognise a folder of this machine without learning its path. */
export const folderIdOf = (folder: string) =>
  hashOf(Buffer.from(`${os.hostname()}:${fs.realpathSync(folder)}`));
