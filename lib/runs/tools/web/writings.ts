import { db } from "@/lib/core/db/client";
import { query } from "@/lib/core/db/sql";
import type { Prisma } from "@/lib/core/db/generated/client";
import { entryMatches } from "@/lib/projects/search/index-texts";
import { termsOf, toTsQuery } from "@/lib/projects/search/words";
import { decodeText } from "@/lib/tfw/encoding";
import { locate, SWARMS_FOLDER } from "@/lib/tfw/locate";
import type { DocumentKind } from "@/lib/tfw/types";
import { belongsToIteration } from "@/lib/tfw/vocabulary";
import type { Writing } from "./mentions";

const MAX_DOCUMENTS = 200;
/** Of revisions or replies in memory at once. Each may have several megabytes. */
const PAGE = 5;

const AGENTS_REPORTS: DocumentKind[] = ["onb", "rf", "review", "review-stage"];

/** The files that agents write, also when they run in someone's editor or a chat. */
export function isAgentsFile(path: string): boolean {
  const { kind, iteration, taskFolder } = locate(path);
  // A custom swarm's stage files are known only by their iteration's folder.
  const isCustomStage = kind === "other" && iteration !== null;
  const isDocument = kind === "answer" || path.startsWith(`${taskFolder}/${SWARMS_FOLDER}/`);
  return belongsToIteration(kind) || AGENTS_REPORTS.includes(kind) || isCustomStage || isDocument;
}

async function* inPages<Row extends { id: string }>(
  read: (page: { take: number; orderBy: { id: "asc" } }, after: { id: { gt: string } }) => Promise<Row[]>,
) {
  for (let last: string | undefined = ""; last !== undefined;) {
    const rows = await read({ take: PAGE, orderBy: { id: "asc" } }, { id: { gt: last } });
    yield* rows;
    last = rows.at(PAGE - 1)?.id;
  }
}

async function* revisionsOf(document: Prisma.DocumentWhereInput): AsyncGenerator<Writing> {
  const include = { document: { select: { path: true, kind: true } } };
  const revisions = inPages((page, after) =>
    db().revision.findMany({ ...page, where: { ...after, document }, include }),
  );
  for await (const { content, origin, note, number, createdAt, document } of revisions) {
    // A page that a run fetched is nobody's words. Its addresses were given when it was fetched.
    if (origin === "run" && document.kind === "source") continue;
    const imported = origin === "import" || origin === "sync";
    // The first release stored a paste as an edit with this note.
    const pasted = origin === "paste" || note === "Pasted";
    // An agent's file arrives by an import, a sync or a paste. A person can edit it afterwards.
    const isModels =
      origin === "run" || (isAgentsFile(document.path) && (imported || pasted || number === 1));
    yield { text: decodeText(content).text, by: isModels ? "model" : "person", at: createdAt, imported };
  }
}

async function* outputsOf(where: Prisma.AttemptWhereInput): AsyncGenerator<Writing> {
  const select = { id: true, output: true, reason: true, startedAt: true };
  const attempts = inPages((page, after) =>
    db().attempt.findMany({ ...page, where: { ...after, ...where }, select }),
  );
  for await (const { output, reason, startedAt } of attempts)
    if (startedAt) yield { text: output, by: reason === "edit" ? "person" : "model", at: startedAt };
}

/** A run's focus, typed items and swarm, and its gates' notes and answers. Not the questions and passages that those quote. */
const saidAboutRuns = (taskId: string) => query<Omit<Writing, "by">>`
  SELECT said #>> '{}' AS text, "createdAt" AS at
  FROM "Run", jsonb_path_query(jsonb_build_array(options -> 'focus', options -> 'items', snapshot -> 'swarm'), 'strict $.** ? (@ like_regex "://")') AS said
  WHERE "taskId" = ${taskId}
  UNION ALL
  SELECT said #>> '{}', (data ->> 'at')::timestamp
  FROM "Run" JOIN "RunEvent" ON "runId" = id,
    jsonb_array_elements(jsonb_path_query_array(data, '$.answers[*].answer') || (data -> 'note')) AS said
  WHERE "taskId" = ${taskId} AND data ->> 'type' = 'gate.decided'
  UNION ALL
  SELECT said #>> '{}', approval."createdAt"
  FROM "Run" run JOIN "Approval" approval ON "runId" = run.id,
    jsonb_array_elements(jsonb_path_query_array(answers, '$[*].answer') || to_jsonb(note)) AS said
  WHERE "taskId" = ${taskId}`;

/** All that was written in a task: its files, its runs' outputs, and what people said about them. */
export async function* writingsOfTask(taskId: string): AsyncGenerator<Writing> {
  yield* revisionsOf({ taskId });
  yield* outputsOf({ stage: { run: { taskId } } });
  for (const said of await saidAboutRuns(taskId)) yield { ...said, by: "person" };
  const where = { thread: { OR: [{ taskId }, { run: { taskId } }] } };
  for (const { body, createdAt, editedAt } of await db().comment.findMany({ where }))
    yield { text: body, by: "person", at: editedAt ?? createdAt };
  // Someone may quote a refused address in order to warn of it.
  for (const { url, createdAt } of await db().refusedAddress.findMany({ where: { run: { taskId } } }))
    yield { text: url, by: "model", at: createdAt };
}

/** The project's files that may hold an address, by their search index. */
export async function* filesMentioning(projectId: string, address: string): AsyncGenerator<Writing> {
  // A file may spell other alphabets out, where the address has them encoded.
  const terms = termsOf(address.replace(/xn--[\w-]+|[^/?&=.]*%[^/?&=.]*/g, " "));
  const entries = await query<{ id: string }>`
    SELECT id FROM "SearchEntry" WHERE "projectId" = ${projectId} AND ${entryMatches(toTsQuery(terms))}
    ORDER BY "taskId" NULLS FIRST LIMIT ${MAX_DOCUMENTS}`;
  yield* revisionsOf({ id: { in: entries.map(({ id }) => id) } });
}

/** The outputs in any of the project's tasks that hold an address. They need not have become files. */
export const outputsMentioning = (projectId: string, address: string) =>
  outputsOf({ stage: { run: { projectId } }, output: { contains: address.replace(/[\\%_]/g, "\\$&") } });
