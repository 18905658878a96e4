import { readStorage, writeStorage } from "@/components/ui/browser-storage";
import { randomId } from "@/components/ui/random-id";

const HANDOVER = "swarmboard:tab";
const openMarkOf = (tab: string) => `swarmboard:open-tab:${tab}`;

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
    writeStorage(openMarkOf(tab), null);
  });
  return tab;
}

/** A tab that crashed still counts as open: its drafts are offered, and never taken without asking. */
export const isOpen = (tab: string) => tab === id || readStorage(openMarkOf(tab)) !== null;

function arrive(tab: string) {
  handOver(null);
  writeStorage(openMarkOf(tab), "");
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
