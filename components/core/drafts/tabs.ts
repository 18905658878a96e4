import { readStorage, storageKeys, writeStorage } from "@/components/ui/browser-storage";
import { randomId } from "@/components/ui/random-id";

const HANDOVER = "swarmboard:tab";
const OPEN_MARK = "swarmboard:open-tab:";

let id: string | undefined;

/**
 * This tab's id, which a reload keeps. Session storage holds it only between one page and the next, because
 * "Duplicate tab" copies that storage and the copy must get an id of its own.
 */
export function thisTab(): string {
  if (id) return id;
  const tab = (id = handOver(null) ?? randomId());
  // The first call comes while React renders, when the storage's watchers must not be woken.
  queueMicrotask(() => arrive(tab));
  addEventListener("pageshow", () => arrive(tab));
  addEventListener("pagehide", () => {
    handOver(tab);
    writeStorage(OPEN_MARK + tab, null);
  });
  return tab;
}

/** A tab that crashed still counts as open: its drafts are offered, and never taken without asking. */
export const isOpen = (tab: string) => tab === id || readStorage(OPEN_MARK + tab) !== null;

export function markOpen(tab: string) {
  if (readStorage(OPEN_MARK + tab) === null) writeStorage(OPEN_MARK + tab, "");
}

/** A crashed tab cannot remove its own mark. A live one that loses its mark here sets it again with its next draft. */
export function unmarkTabsWithoutDrafts(hasDrafts: (tab: string) => boolean) {
  for (const mark of storageKeys(OPEN_MARK))
    if (!hasDrafts(mark.slice(OPEN_MARK.length))) writeStorage(mark, null);
}

function arrive(tab: string) {
  handOver(null);
  markOpen(tab);
}

/** Leaves an id for the tab's next page, or none, and returns the one that was there. */
function handOver(tab: string | null): string | null {
  try {
    const left = sessionStorage.getItem(HANDOVER);
    if (tab) sessionStorage.setItem(HANDOVER, tab);
    else sessionStorage.removeItem(HANDOVER);
    return left;
  } catch {
    return null;
  }
}
