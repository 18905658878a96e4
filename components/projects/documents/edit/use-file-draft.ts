import { useEffect } from "react";
import { useDraft, usePerson } from "@/components/core/drafts/use-draft";
import type { ProjectFile } from "@/lib/projects/documents/contracts";
import { takeOldDraft } from "./old-draft";

export interface FileDraft {
  /** The revision that the text started from. */
  base: number;
  text: string;
  /** What changed, for the file's history. */
  note?: string;
}

/** Unsaved changes to a file. Text that equals the latest revision's is no draft. */
export function useFileDraft(file: ProjectFile) {
  const [draft, setDraft] = useDraft<FileDraft>(`file:${file.id}`, `Edit of ${file.path}`);
  const person = usePerson();
  useEffect(() => {
    const old = draft ? undefined : takeOldDraft(person, file.id);
    if (old) setDraft(old);
  }, [draft, setDraft, person, file.id]);
  const isUnchanged = (next?: FileDraft) =>
    next?.base === file.latestRevision && next.text === file.text && !next.note;
  return [draft, (next?: FileDraft) => setDraft(isUnchanged(next) ? undefined : next)] as const;
}
