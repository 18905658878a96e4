import { readStorage, storageKeys, watchStorage, writeStorage } from "@/components/ui/browser-storage";
import { randomId } from "@/components/ui/random-id";
import { isOpen, markOpen, thisTab, unmarkTabsWithoutDrafts } from "./tabs";

/** Whose draft it is, and of what. Each tab has a draft of its own there. */
export interface Slot {
  person: string;
  subject: string;
}

/** Plain text, or a form's fields. The list of drafts shows the field named `text`, or else all that hold text. */
export type DraftValue = string | object;

export interface Draft<Value = DraftValue> {
  value: Value;
  /** The draft's name in the list of drafts. */
  label: string;
  /** The page on which it was typed. */
  href: string;
  typedAt: number;
}

export type StoredDraft = Draft & Slot & { tab: string };

const DRAFTS = "swarmboard:drafts/";
const prefixOf = (person: string) => `${DRAFTS}${person}/`;
const keyOf = ({ person, subject }: Slot, tab: string) =>
  `${prefixOf(person)}${encodeURIComponent(subject)}/${tab}`;

function partsOfKey(key: string) {
  const [name = "", tab = ""] = key.split("/").slice(-2);
  return { subject: decodeURIComponent(name), tab };
}

/** Calls the watcher when any tab may have changed a draft. */
export function watchDrafts(watcher: () => void) {
  const stop = watchStorage(watcher);
  addEventListener("storage", watcher);
  addEventListener("pageshow", watcher);
  return () => {
    stop();
    removeEventListener("storage", watcher);
    removeEventListener("pageshow", watcher);
  };
}

/** A draft as JSON. That is equal as long as the draft is, which React needs of a snapshot. */
export const readDraft = (slot: Slot, tab = thisTab()) => readStorage(keyOf(slot, tab));

/** Returns false if the browser would not store it. */
export function writeDraft(slot: Slot, draft: Draft | undefined, tab = thisTab()): boolean {
  if (draft) markOpen(thisTab());
  const isStored = writeStorage(keyOf(slot, tab), draft ? JSON.stringify(draft) : null);
  if (!draft) unmarkTabsWithoutDrafts((one) => storageKeys(DRAFTS).some((key) => key.endsWith(`/${one}`)));
  return isStored;
}

/** A person's drafts in all tabs, or those of one subject, the newest first. */
export function listDrafts({ person, subject }: { person: string; subject?: string }): StoredDraft[] {
  return storageKeys(subject ? keyOf({ person, subject }, "") : prefixOf(person))
    .flatMap((key) => {
      const draft = JSON.parse(readStorage(key) ?? "null") as Draft | null;
      return draft ? { ...draft, person, ...partsOfKey(key) } : [];
    })
    .sort((a, b) => b.typedAt - a.typedAt);
}

export const countDrafts = (person: string) => storageKeys(prefixOf(person)).length;

/** The subjects at which a view in this tab would show a draft: its own, or a closed tab's. No draft is read for it. */
export const draftedSubjects = (person: string) =>
  storageKeys(prefixOf(person))
    .map(partsOfKey)
    .filter(({ tab }) => tab === thisTab() || !isOpen(tab))
    .map(({ subject }) => subject);

/** The newest draft whose tab has been closed, for a tab that has none of its own. */
export const findLeftDraft = (slot: Slot) =>
  readDraft(slot) === null ? listDrafts(slot).find(({ tab }) => !isOpen(tab)) : undefined;

/** Makes another tab's draft this one's. A draft that this tab had stays in the list, as a closed tab's. */
export function moveHere({ person, subject, tab, ...draft }: StoredDraft): void {
  if (tab === thisTab()) return;
  const slot = { person, subject };
  const own = readDraft(slot);
  // Removed first, since the storage may not have room for two copies.
  writeDraft(slot, undefined, tab);
  writeDraft(slot, draft);
  if (own !== null) writeStorage(keyOf(slot, randomId()), own);
}
