import { hashOf } from "@/lib/documents/hash";
import { git } from "@/lib/files/disk/git";

const COMMITS = "50";

/** Whether git shows that the checked-out branch once had these bytes at this path, so that its owner has seen them. */
export async function hasHeld(root: string, path: string, hash: string): Promise<boolean> {
  const log = await git(root, "--literal-pathspecs", "log", "-n", COMMITS, "--format=%H", "--", path);
  for (const commit of log?.match(/\w+/g) ?? []) {
    const text = await git(root, "cat-file", "blob", `${commit}:./${path}`);
    if (text !== null && hashOf(Buffer.from(text)) === hash) return true;
  }
  return false;
}
