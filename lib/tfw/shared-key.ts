import { oneLine } from "@/lib/core/text";
import type { Placed } from "./assemble-iterations";
import type { DocumentFacts, Warning } from "./types";

const comparable = (words = "") => oneLine(words).toLowerCase();

const statementsOf = ({ hypotheses = [] }: DocumentFacts) =>
  hypotheses.flatMap(({ statement }) => comparable(statement) || []);

/** Whether two HLs share no hypothesis, and differ in their hypotheses or their titles. */
function areOfTwoTasks(one: DocumentFacts, other: DocumentFacts) {
  const [ours, theirs] = [statementsOf(one), statementsOf(other)];
  if (ours.length && theirs.length) return !ours.some((statement) => theirs.includes(statement));
  return !!one.title && !!other.title && comparable(one.title) !== comparable(other.title);
}

/**
 * Several folders can have one key. Those that hold another task than `home` does are left unread, or their verdicts
 * would be shown on its hypotheses. Each further folder gets a warning.
 */
export function withoutOtherTasks(key: string, home: string | null, documents: Placed[]) {
  const folderOf = ({ path, location: { taskFolder } }: Placed) =>
    path.startsWith(`${taskFolder}/`) ? taskFolder : null;
  const filesIn = (folder: string) => documents.filter((document) => folderOf(document) === folder);
  const hlIn = (folder: string) =>
    filesIn(folder).find(({ facts, location }) => facts.kind === "hl" && !location.phase);
  const folders = [...new Set(documents.flatMap((document) => folderOf(document) ?? []))];
  const main = folders.find((folder) => folder === home) ?? folders[0] ?? "";

  const unread = new Set<string | null>();
  const warnings: Warning[] = [];
  for (const folder of folders.filter((each) => each !== main)) {
    const [ours, theirs] = [hlIn(main), hlIn(folder)];
    if (ours && theirs && areOfTwoTasks(ours.facts, theirs.facts)) unread.add(folder);
    const message = unread.has(folder)
      ? `${main} has the key ${key} too, and is another task. The files of ${folder} are kept, but not read until it has a key of its own.`
      : `${main} has the key ${key} too, so the two folders are read as one task. If they are not, give one another key.`;
    warnings.push({ file: (theirs ?? filesIn(folder)[0])?.path ?? folder, line: 1, message });
  }
  return { own: documents.filter((document) => !unread.has(folderOf(document))), warnings };
}
