import type { Author } from "@/lib/core/actor";
import { execute, query } from "@/lib/core/db/sql";
import { flagsOf, timelineOf } from "@/lib/tfw/attention";
import { isGuess, shortStatus } from "@/lib/tfw/guesses";
import type { Hypothesis } from "@/lib/tfw/types";
import { hashOfJson } from "../../documents/hash";
import type { LoadedTask } from "../load-task";
import { loadHypothesisAges } from "./hypothesis-ages";
import { hypothesisKey, ledgerHashOf, syncLedger, type HypothesisRef } from "./sync-ledger";

type Hashes = HypothesisRef & Record<"hash" | "ledgerHash", string | null>;

/**
 * Brings up to date the ledger, and the rows from which hypotheses are listed across tasks. Each row keeps hashes, so
 * that only the hypotheses that differ are read and written; `afresh` trusts none of them.
 */
export async function summariseHypotheses(tasks: LoadedTask[], author: Author, { afresh = false } = {}) {
  if (!tasks.length) return;
  const stored = await query<Hashes>`
    SELECT "taskId", id AS hypothesis, hash, "ledgerHash" FROM "HypothesisSummary"
    WHERE "taskId" = ANY(${tasks.map(({ id }) => id)}::text[])`;
  const trusted = new Map(afresh ? [] : stored.map((hashes) => [hypothesisKey(hashes), hashes]));
  const current = new Map(
    tasks.flatMap((task) =>
      task.hypotheses.map((hypothesis) => {
        const ref = { taskId: task.id, hypothesis: hypothesis.id };
        return [hypothesisKey(ref), { ...ref, ledgerHash: ledgerHashOf(hypothesis) }];
      }),
    ),
  );
  const removed = stored.filter((hashes) => !current.has(hypothesisKey(hashes)));
  const rejudged = [...current].flatMap(([key, now]) =>
    trusted.get(key)?.ledgerHash === now.ledgerHash ? [] : now,
  );
  await syncLedger(tasks, [...rejudged, ...removed], author);

  // A hypothesis's age is read from the ledger, so this comes second.
  const agesIn = await loadHypothesisAges(tasks);
  const rows = tasks.flatMap((task) => {
    const firstIterationOf = agesIn(task);
    return task.hypotheses.flatMap((hypothesis, position) => {
      const key = hypothesisKey({ taskId: task.id, hypothesis: hypothesis.id });
      const row = { ...summaryOf(hypothesis, task, firstIterationOf(hypothesis)), position };
      const hash = hashOfJson(row);
      return hash === trusted.get(key)?.hash
        ? []
        : { ...row, hash, ledgerHash: current.get(key)?.ledgerHash };
    });
  });
  const outdated = [...removed, ...rows.map(({ taskId, id }) => ({ taskId, hypothesis: id }))];
  if (stored.length && outdated.length)
    await execute`
      DELETE FROM "HypothesisSummary" WHERE "taskId" = ANY(${tasks.map(({ id }) => id)}::text[])
        AND ("taskId", id) IN (
          SELECT * FROM json_to_recordset(${JSON.stringify(outdated)}::json) AS old("taskId" text, hypothesis text))`;
  if (rows.length)
    await execute`
      INSERT INTO "HypothesisSummary"
      SELECT * FROM jsonb_populate_recordset(NULL::"HypothesisSummary", ${JSON.stringify(rows)}::jsonb)`;
}

function summaryOf(hypothesis: Hypothesis, task: LoadedTask, firstIteration: number) {
  const { id, statement, status, sure, verdicts } = hypothesis;
  const timeline = timelineOf(hypothesis, task)
    .filter(([iteration]) => iteration >= firstIteration)
    .map(([iteration, reading]) => [
      iteration,
      shortStatus(reading) + (reading.unfounded && !isGuess(reading) ? "!" : ""),
    ]);
  return {
    taskId: task.id,
    id,
    statement,
    search: `${task.key} ${id} ${statement}`.toLowerCase(),
    status,
    sure,
    flags: flagsOf(hypothesis, task),
    verdicts,
    timeline: Object.fromEntries(timeline),
  };
}
