import { latestOf } from "@/lib/documents/compare-copy";
import type { KeptFile } from "@/lib/files/import/upload";
import { hasHeld } from "./has-held";
import { readState, stateFolder } from "./state";

/** The conflicts of an import that are none, because the folder's last sync or git shows that it had the board's version. */
export async function seenInCheckout(root: string, projectId: string, kept: KeptFile[]): Promise<KeptFile[]> {
  const conflicts = kept.filter(({ conflict }) => conflict);
  if (!conflicts.length) return [];
  const state = readState(await stateFolder(root));
  const seen = [];
  for (const file of conflicts) {
    const base = state?.project.id === projectId ? state.bases[file.path] : undefined;
    const wasSynced = base && latestOf(base.history) === file.boardHash;
    if (wasSynced || (file.boardHash && (await hasHeld(root, file.path, file.boardHash)))) seen.push(file);
  }
  return seen;
}
