import { readStorage, writeStorage } from "@/components/ui/browser-storage";

/** Removes and returns the unsaved edit of a file that release 0.1 left in this browser, as `REVISION:TEXT`. */
export function takeOldDraft(person: string, fileId: string) {
  const key = `swarmboard:draft:${person}:${fileId}`;
  const [, base, text = ""] = /^(\d+):(.*)$/s.exec(readStorage(key) ?? "") ?? [];
  if (!base) return undefined;
  writeStorage(key, null);
  return { base: Number(base), text };
}
