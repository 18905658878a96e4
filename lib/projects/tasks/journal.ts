import { randomBytes } from "node:crypto";
import type { Author } from "@/lib/core/actor";
import type { DocumentWrite } from "../documents/write-documents";
import { newJournalEntry, type JournalEvent } from "@/lib/tfw/edit/status-file";
import type { LoadedTask } from "./load-task";
import { accountableFor } from "./team";

export const hasJournal = ({ documents }: LoadedTask) =>
  documents.some(({ facts }) => facts.kind === "journal");

/** Adds events to a task's journal, on behalf of whoever answers for them. */
export async function journalWrites(
  task: { projectId: string; folder: string; owner?: string | null },
  actor: Author,
  events: JournalEvent[],
): Promise<DocumentWrite[]> {
  const { handle, writes } = await accountableFor(task.projectId, actor, task.owner);
  const joined = writes.map(({ path }) => `, and was added to the team as ${path}`).join("");
  const entries = events.map((event, index) => {
    const summary = `${actor.name} ${event.summary}${index ? "" : joined}`;
    const { path, content } = newJournalEntry({ ...event, summary }, handle, randomBytes(2).toString("hex"));
    return { path: `${task.folder}/${path}`, content };
  });
  return [...entries, ...writes];
}
