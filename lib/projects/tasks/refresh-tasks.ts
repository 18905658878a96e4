import { randomUUID } from "node:crypto";
import type { Author } from "@/lib/core/actor";
import { db } from "@/lib/core/db/client";
import type { Task } from "@/lib/core/db/generated/client";
import { indexTexts } from "../search/index-texts";
import { indexWords } from "../search/words";
import { isUnfounded } from "@/lib/tfw/attention";
import { countStatuses, unclearIn } from "@/lib/tfw/guesses";
import { saysFinished } from "@/lib/tfw/read/board";
import type { BoardRow } from "@/lib/tfw/types";
import { hashOf } from "../documents/hash";
import { checkEvidence, tasksCitedBy, tasksCiting } from "./check-evidence";
import { loadTasks, type LoadedTask } from "./load-task";
import { loadTaskBoards } from "./load-task-boards";
import { loadProjectConfig } from "./project-config";
import { assumedFor, headlineOf, watchSoon, type Assumed } from "./summarise-decision";
import { summariseHypotheses } from "./summarise-hypotheses";
import { syncLedger } from "./sync-ledger";

const CHUNK = 500;

/** Differs whenever the ledger or the hypotheses' summaries would: it covers all of a task that they follow from. */
function verdictsHashOf({ hypotheses, iterations }: LoadedTask) {
  const bearing = iterations
    .filter(({ state, plannedHypotheses }) => state === "complete" || plannedHypotheses.length)
    .map(({ number, resPath, plannedHypotheses }) => [number, resPath, plannedHypotheses]);
  return hashOf(Buffer.from(JSON.stringify([hypotheses, bearing])));
}

/** Sorts by the padded key, then by the key itself, since T-1 and T-01 pad alike. */
const sortKeyOf = (key: string) => `${key.replace(/\d+/g, (digits) => digits.padStart(10, "0"))} ${key}`;

/** The ids of these tasks by key. New ones get a bare row, which `refreshTasks` fills. */
export async function ensureTasks(projectId: string, keys: string[]): Promise<Map<string, string>> {
  const wanted = [...new Set(keys)];
  if (!wanted.length) return new Map();
  const existing = await db().task.findMany({
    where: { projectId, key: { in: wanted } },
    select: { key: true, id: true },
  });
  const ids = new Map(existing.map(({ key, id }) => [key, id]));
  const data = wanted
    .filter((key) => !ids.has(key))
    .map((key) => ({ id: randomUUID(), projectId, key, sortKey: sortKeyOf(key), title: key, status: "" }));
  if (data.length) await db().task.createMany({ data });
  for (const { key, id } of data) ids.set(key, id);
  return ids;
}

/**
 * Derives again what follows from these changed documents: each task's summary, ledger and searchable title.
 * Without `touch`, the tasks do not count as updated. Gives the files that must be written in turn.
 */
export async function refreshTasks(
  projectId: string,
  changed: { taskId: string | null; kind: string }[],
  author: Author,
  { touch = true } = {},
) {
  const fromBoard = changed.some(({ kind }) => kind === "board") ? await applyTaskBoard(projectId) : [];
  const fromConfig = changed.some(({ kind }) => kind === "config") ? await withAnotherStatus(projectId) : [];
  const withNewSources = changed.flatMap(({ taskId, kind }) => (kind === "source" && taskId) || []);
  const citing = await tasksCiting(projectId, withNewSources);
  const touched = new Set([...changed.flatMap(({ taskId }) => taskId ?? []), ...fromBoard, ...fromConfig]);
  const ids = [...new Set([...touched, ...citing])];
  const toWrite = [];
  for (let at = 0; at < ids.length; at += CHUNK) {
    const rows = await db().task.findMany({ where: { id: { in: ids.slice(at, at + CHUNK) } } });
    const { tasks, writes } = await checkEvidence(projectId, await loadTasks(rows));
    toWrite.push(...writes);
    const hashes = tasks.map(verdictsHashOf);
    await saveSummaries(tasks, rows, hashes, touch ? touched : new Set());
    for (const [index, { id, decision }] of tasks.entries())
      if (decision || rows[index]?.toldReasons.length) await watchSoon(id);
    const judged = tasks.filter((_, index) => !touch || hashes[index] !== rows[index]?.verdictsHash);
    if (judged.length) {
      await syncLedger(judged, author);
      await summariseHypotheses(judged);
    }
    // A task that has a folder has been indexed under its stored title.
    const unindexed = tasks.filter(
      ({ title }, index) => !touch || !rows[index]?.folder || title !== rows[index].title,
    );
    await indexTexts(
      projectId,
      unindexed.map(({ id, key, title }) => ({ id, taskId: id, words: indexWords(`${key} ${title}`) })),
    );
    await retire(tasks.filter((task, index) => !task.documents.length && !rows[index]?.boardRow));
    await revive(tasks.filter((task, index) => task.archivedAt && task.folder && !rows[index]?.folder));
  }
  return toWrite;
}

async function saveSummaries(tasks: LoadedTask[], rows: Task[], hashes: string[], touched: Set<string>) {
  const summaries = tasks.map((task, index) => {
    const { id, title, folder, status, owner, iterations, hypotheses, checks } = task;
    const unclear = unclearIn({ hypotheses, iterations }).length;
    const complete = iterations.filter(({ state }) => state === "complete").length;
    const derived = { complete, unclear, checks, cited: tasksCitedBy(task), hash: hashes[index] };
    const assumed = assumedFor(task, rows[index]?.assumed as Assumed | null);
    return {
      id,
      title,
      folder,
      status,
      owner,
      touch: touched.has(id),
      assumed,
      headline: headlineOf(task, assumed),
      ...derived,
      unfounded: hypotheses.filter(isUnfounded).length,
      ...countStatuses(hypotheses),
    };
  });
  await db().$executeRaw`
    UPDATE "Task" SET title = new.title, folder = new.folder, status = left(new.status, 200),
      owner = left(new.owner, 200), "iterationCount" = new.complete, "hypothesisCounts" = new.counts,
      "guessCounts" = new.guesses, "unclearCount" = new.unclear, checks = new.checks,
      "citedTasks" = new.cited, "verdictsHash" = new.hash, headline = new.headline, assumed = new.assumed,
      "unfoundedCount" = new.unfounded,
      "updatedAt" = CASE WHEN new.touch THEN now() AT TIME ZONE 'UTC' ELSE "updatedAt" END
    FROM jsonb_to_recordset(${JSON.stringify(summaries)}::jsonb)
      AS new(id text, title text, folder text, status text, owner text, complete int, counts jsonb,
        guesses jsonb, unclear int, checks jsonb, cited text[], hash text, touch boolean,
        headline jsonb, assumed jsonb, unfounded int)
    WHERE "Task".id = new.id AND "Task".id = ANY(${tasks.map(({ id }) => id)}::text[])`;
}

/** The tasks whose status reads differently, now that the project declares a word such as COMPLETE, or no longer does. */
async function withAnotherStatus(projectId: string): Promise<string[]> {
  const declaresOne = (await loadProjectConfig(projectId)).statuses.some(({ id }) => saysFinished(id));
  const rows = await db().task.findMany({ where: { projectId } });
  const doubtful = rows.filter(({ status }) => saysFinished(status) || (declaresOne && status === "DONE"));
  const ids: string[] = [];
  for (let at = 0; at < doubtful.length; at += CHUNK)
    for (const [index, task] of (await loadTasks(doubtful.slice(at, at + CHUNK))).entries())
      if (task.status !== doubtful[at + index]?.status) ids.push(task.id);
  return ids;
}

/** Copies the Task Board's rows onto their tasks, and returns those whose row changed. */
async function applyTaskBoard(projectId: string): Promise<string[]> {
  const rows = new Map<string, BoardRow>();
  for (const board of await loadTaskBoards(projectId))
    for (const row of board.rows) if (!rows.has(row.key)) rows.set(row.key, row);
  await ensureTasks(projectId, [...rows.keys()]);

  // A row that has only moved to another line has not changed.
  const updated = await db().$queryRaw<{ id: string }[]>`
    WITH board AS (SELECT ${JSON.stringify(Object.fromEntries(rows))}::jsonb AS rows)
    UPDATE "Task" SET "boardRow" = board.rows -> key FROM board
    WHERE "projectId" = ${projectId} AND "boardRow" - 'line' IS DISTINCT FROM (board.rows -> key) - 'line'
    RETURNING id`;
  return updated.map(({ id }) => id);
}

/** A task that no file mentions any more is archived if it has a history, and forgotten otherwise. */
async function retire(tasks: LoadedTask[]): Promise<void> {
  if (!tasks.length) return;
  const id = { in: tasks.map((task) => task.id) };
  await db().searchEntry.deleteMany({ where: { id } });
  // A task that is locked has a run or a thread on its way, which the deletion would not see.
  const free = await db().$queryRaw<{ id: string }[]>`
    SELECT id FROM "Task" WHERE id = ANY(${id.in}::text[]) FOR UPDATE SKIP LOCKED`;
  await db().task.deleteMany({
    where: {
      id: { in: free.map((task) => task.id) },
      documents: { none: {} },
      runs: { none: {} },
      threads: { none: {} },
    },
  });
  await db().task.updateMany({ where: { id, archivedAt: null }, data: { archivedAt: new Date() } });
}

/** An archived task that had no files and now has some is back in use. */
async function revive(tasks: LoadedTask[]): Promise<void> {
  if (tasks.length)
    await db().task.updateMany({
      where: { id: { in: tasks.map(({ id }) => id) } },
      data: { archivedAt: null },
    });
}
