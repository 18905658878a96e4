import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { removeFolder, temporaryFolder } from "./temporary-folder";

const succeeds = (command: string, ...args: string[]) => spawnSync(command, args).status === 0;

/** A real file system that a test can fill to its last byte. Null without the right to mount one. */
export function mountSmallDisk(megabytes: number) {
  const folder = temporaryFolder();
  if (!succeeds("mount", "-t", "tmpfs", "-o", `size=${megabytes}m`, "tmpfs", folder)) {
    removeFolder(folder);
    return null;
  }
  const ballast = path.join(folder, "ballast");
  return {
    folder,
    fill() {
      try {
        fs.writeFileSync(ballast, Buffer.alloc(megabytes * 2 ** 20));
      } catch (error) {
        if ((error as NodeJS.ErrnoException).code !== "ENOSPC") throw error;
      }
    },
    free: () => fs.rmSync(ballast),
    close() {
      succeeds("umount", "--lazy", folder);
      removeFolder(folder);
    },
  };
}
