import type { Author } from "@/lib/core/actor";
import { db } from "@/lib/core/db/client";
import type { Prisma, Verdict } from "@/lib/core/db/generated/client";
import type { LoadedTask } from "./load-task";

type Cell = Pick<Verdict, "taskId" | "hypothesis" | "iteration">;

const cellKey = ({ taskId, hypothesis, iteration }: Cell) => JSON.stringify([taskId, hypothesis, iteration]);
const hypothesisKey = (cell: Cell) => cellKey({ ...cell, iteration: null });

/** Appends an entry wherever the documents now say something other than the entry that stands. */
export async function syncLedger(tasks: LoadedTask[], author: Author): Promise<void> {
  const history = await db().verdict.findMany({
    where: { taskId: { in: tasks.map(({ id }) => id) } },
    orderBy: { id: "asc" },
  });
  const standing = new Map<string, Verdict>();
  for (const entry of history) {
    if (entry.action === "retracted") standing.delete(cellKey(entry));
    else standing.set(cellKey(entry), entry);
  }

  const by = { authorId: author.userId, authorName: author.name };
  const revisions = new Map(
    tasks.flatMap((task) => task.documents.map(({ path, revisionId }) => [path, revisionId])),
  );
  const entries: Prisma.VerdictCreateManyInput[] = [];
  const wordings = new Map(history.map((entry) => [hypothesisKey(entry), entry.statement]));
  for (const [key, verdict] of currentVerdicts(tasks)) {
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
      revisionId: revisions.get(verdict.path),
    });
  }
  for (const { id, createdAt, ...old } of standing.values())
    entries.push({
      ...old,
      ...by,
      statement: wordings.get(hypothesisKey(old)) ?? old.statement,
      action: "retracted",
      revisionId: revisions.get(old.path) ?? null,
    });
  if (entries.length) await db().verdict.createMany({ data: entries });
}

/** Where one iteration judges a hypothesis twice, the later verdict counts. */
function currentVerdicts(tasks: LoadedTask[]) {
  const verdicts = tasks.flatMap((task) =>
    task.hypotheses.flatMap((hypothesis) =>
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
