import type { Author } from "@/lib/core/actor";
import { execute, query } from "@/lib/core/db/sql";
import { columns } from "@/lib/core/db/columns";
import { Prisma, type Verdict } from "@/lib/core/db/generated/client";
import type { Hypothesis } from "@/lib/tfw/types";
import { hashOfJson } from "../../documents/hash";
import type { LoadedTask } from "../load-task";

export type HypothesisRef = Pick<Verdict, "taskId" | "hypothesis">;
type Entry = Omit<Verdict, "id" | "createdAt">;
type Cell = Pick<Verdict, "taskId" | "hypothesis" | "iteration">;

export const hypothesisKey = ({ taskId, hypothesis }: HypothesisRef) => `${taskId} ${hypothesis}`;
const cellKey = (cell: Cell) => `${hypothesisKey(cell)} ${cell.iteration}`;

const COLUMNS = columns(Prisma.VerdictScalarFieldEnum, "id", "createdAt");

/** A hash of all that the ledger notes of a hypothesis. A verdict that has only moved to another line is no news. */
export const ledgerHashOf = ({ statement, verdicts }: Hypothesis) =>
  hashOfJson([
    statement,
    verdicts.map(({ iteration, status, sure, label, evidence }) => [
      iteration,
      status,
      sure,
      label,
      evidence,
    ]),
  ]);

/** For these hypotheses, appends an entry wherever the documents now say something other than the entry that stands. */
export async function syncLedger(
  tasks: LoadedTask[],
  changed: HypothesisRef[],
  author: Author,
): Promise<void> {
  if (!changed.length) return;
  const latest = await latestEntries(changed);
  const standing = new Map(
    latest.flatMap((entry) => (entry.action === "retracted" ? [] : [[cellKey(entry), entry]])),
  );

  const by = { authorId: author.userId, authorName: author.name };
  const revisions = new Map(
    tasks.flatMap((task) => task.documents.map(({ path, revisionId }) => [path, revisionId])),
  );
  const entries: Entry[] = [];
  const wordings = new Map(latest.map((entry) => [hypothesisKey(entry), entry.statement]));
  for (const [key, verdict] of currentVerdicts(tasks, changed)) {
    const old = standing.get(key);
    standing.delete(key);
    const stands =
      old?.status === verdict.status &&
      old.sure === verdict.sure &&
      old.label === verdict.label &&
      old.evidence === verdict.evidence;
    if (stands && wordings.get(hypothesisKey(verdict)) === verdict.statement) continue;
    wordings.set(hypothesisKey(verdict), verdict.statement);
    entries.push({
      ...verdict,
      ...by,
      action: stands ? "reworded" : old ? "replaced" : "recorded",
      revisionId: revisions.get(verdict.path) ?? null,
    });
  }
  for (const old of standing.values())
    entries.push({
      ...old,
      ...by,
      statement: wordings.get(hypothesisKey(old)) ?? old.statement,
      action: "retracted",
      revisionId: revisions.get(old.path) ?? null,
    });
  if (entries.length)
    await execute`
      INSERT INTO "Verdict" (${COLUMNS}, "createdAt")
      SELECT ${COLUMNS}, now() AT TIME ZONE 'UTC'
      FROM json_populate_recordset(NULL::"Verdict", ${JSON.stringify(entries)}::json)`;
}

/** The last entry in each cell of these hypotheses, oldest first. */
const latestEntries = (hypotheses: HypothesisRef[]) => query<Entry>`
  SELECT latest.*
  FROM json_to_recordset(${JSON.stringify(hypotheses)}::json) AS wanted("taskId" text, hypothesis text),
    LATERAL (
      SELECT DISTINCT ON (iteration) id, ${COLUMNS} FROM "Verdict"
      WHERE "taskId" = wanted."taskId" AND hypothesis = wanted.hypothesis ORDER BY iteration, id DESC
    ) latest
  ORDER BY latest.id`;

/** Where one iteration judges a hypothesis twice, the later verdict counts. */
function currentVerdicts(tasks: LoadedTask[], hypotheses: HypothesisRef[]) {
  const wanted = new Set(hypotheses.map(hypothesisKey));
  const verdicts = tasks.flatMap((task) =>
    task.hypotheses
      .filter(({ id }) => wanted.has(hypothesisKey({ taskId: task.id, hypothesis: id })))
      .flatMap((hypothesis) =>
        hypothesis.verdicts.map(({ iteration, status, sure, label, evidence, path, line }) => ({
          taskId: task.id,
          hypothesis: hypothesis.id,
          statement: hypothesis.statement,
          iteration,
          status,
          sure,
          label,
          evidence,
          path,
          line,
        })),
      ),
  );
  return new Map(verdicts.map((verdict) => [cellKey(verdict), verdict]));
}
