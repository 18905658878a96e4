import path from "node:path";
import { latestOf } from "@/lib/projects/documents/compare-copy";
import { hasHeld } from "./has-held";
import { readState, stateFolder } from "./state";

/** Returns a function that tells whether the folder's last sync, or git, shows that it has had a version of a file. */
export async function seenInCheckout(root: string, projectId: string) {
  const state = readState(await stateFolder(root));
  const bases = new Map(state?.project.id === projectId ? Object.entries(state.bases) : []);
  return async (file: string, hash: string | null) => {
    const base = bases.get(file);
    if (base && latestOf(base.history) === hash) return true;
    return hash !== null && hasHeld(path.join(root, file), hash);
  };
}
