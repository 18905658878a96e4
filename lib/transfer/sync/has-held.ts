import path from "node:path";
import { variantHashes } from "@/lib/projects/documents/line-end-variants";
import { git, pipeToGit } from "../disk/git";

const COMMITS = "50";

/** Whether git shows that the checked-out branch once had this version of a file, so that its owner has seen it. */
export async function hasHeld(location: string, hash: string): Promise<boolean> {
  // Asked in the file's own folder, which may belong to a submodule.
  const [folder, name] = [path.dirname(location), path.basename(location)];
  const log = await git(folder, "--literal-pathspecs", "log", "-n", COMMITS, "--format=%H", "--", name);
  if (!log) return false;
  let rest = await pipeToGit(folder, ["cat-file", "--batch"], log.replaceAll("\n", `:./${name}\n`));
  while (rest?.includes("\n")) {
    const start = rest.indexOf("\n") + 1;
    const size = /^\w+ \w+ (\d+)\n$/.exec(rest.toString("latin1", 0, start))?.[1];
    // A commit that deleted the file has a heading without a size, and no content.
    if (size && variantHashes(rest.subarray(start, start + Number(size))).includes(hash)) return true;
    rest = rest.subarray(size ? start + Number(size) + 1 : start);
  }
  return false;
}
