import { randomBytes } from "node:crypto";
import { recordActivity } from "@/lib/activity/record-activity";
import type { UseCase } from "@/lib/api/operation";
import type { Author } from "@/lib/auth/actor";
import { baseName } from "@/lib/documents/path-rules";
import { requireDocument } from "@/lib/documents/read-documents";
import { lockingDocuments, writeDocuments, type DocumentWrite } from "@/lib/documents/write-documents";
import { routes } from "@/lib/routes";
import { newJournalEntry, newStatusFile, updateStatusFile } from "@/lib/tfw/edit/status-file";
import type { BoardRow } from "@/lib/tfw/types";
import { changeTaskBoard, labelOfStatus } from "./change-task-board";
import type * as contracts from "./contracts";
import { earlyExitWrites } from "./leave-research";
import { loadTask, requireTask, type LoadedTask } from "./load-task";
import { folderOf } from "./new-task-files";
import { loadProjectConfig } from "./project-config";

/** Only what differs from the task as it is. */
interface Change {
  status?: string;
  owner?: string | null;
}

export const updateTask: UseCase<typeof contracts.updateTask> = ({ actor, project }, input) =>
  lockingDocuments(project, async () => {
    const task = await loadTask(project.id, input.task);
    const wanted = input.status?.toUpperCase();
    const status = wanted === task.status ? undefined : wanted;
    const owner = input.owner === task.owner ? undefined : input.owner;
    if (status === undefined && owner === undefined) return {};

    const earlyExit = await earlyExitWrites(task, status, input.reason);
    const summary = [
      status &&
        `moved ${task.key} from ${task.status} to ${status}${earlyExit.length ? ` early (${input.reason})` : ""}`,
      owner !== undefined &&
        (owner ? `assigned ${task.key} to ${owner}` : `left ${task.key} without an owner`),
    ]
      .filter(Boolean)
      .join(" and ");
    const writes = [
      await statusWrites(task, { status, owner }),
      journalWrites(task, status, actor, summary),
      earlyExit,
    ];
    await writeDocuments(project, writes.flat(), { author: actor, origin: "edit", note: summary });
    await recordActivity(actor, {
      type: status ? "task.moved" : "task.assigned",
      summary,
      href: routes.task(project.slug, task.key),
      projectId: project.id,
      taskId: task.id,
      data: { status: status ?? task.status, previousStatus: task.status },
    });
    return {};
  });

/** Into its status.md and its Task Board row, whichever it has; a task with neither gets a status.md. */
export async function statusWrites(task: LoadedTask, { status, owner }: Change): Promise<DocumentWrite[]> {
  const { projectId, key, title, statusPath } = task;
  const time = new Date();
  const row = (await requireTask(projectId, key)).boardRow as BoardRow | null;
  const writes: DocumentWrite[] = [];
  if (row) {
    const statusLabel = status && labelOfStatus(await loadProjectConfig(projectId), status);
    // A board that names no owner need not start to, where status.md does.
    writes.push(
      ...(await changeTaskBoard(projectId, {
        key,
        statusLabel,
        owner: statusPath && !row.owner ? undefined : owner,
      })),
    );
  }
  if (statusPath) {
    const { text } = await requireDocument(projectId, statusPath);
    writes.push({ path: statusPath, content: updateStatusFile(text, { status, owner, time }) });
  }
  if (writes.length) return writes;
  const content = newStatusFile({
    key,
    title,
    status: status ?? task.status,
    owner: owner === undefined ? task.owner : owner,
    hlFile: task.hlPath ? baseName(task.hlPath) : undefined,
    time,
  });
  return [{ path: `${folderOf(task)}/status.md`, content }];
}

function journalWrites(task: LoadedTask, to: string | undefined, { name }: Author, summary: string) {
  if (!to || !task.documents.some(({ facts }) => facts.kind === "journal")) return [];
  const suffix = randomBytes(2).toString("hex");
  const { path, content } = newJournalEntry({
    from: task.status,
    to,
    writer: name,
    summary,
    time: new Date(),
    suffix,
  });
  return [{ path: `${task.folder}/${path}`, content }];
}
