import { db } from "@/lib/core/db/client";
import type { ExperimentRow } from "../experiment-row";
import { better, majority, type Outcome } from "../statistics/compare";

export type Pair = Awaited<ReturnType<typeof loadPairs>>[number];

const SIDE = { omit: { output: true } } as const;

export const hasResult = ({ status }: { status: string }) => status === "done" || status === "failed";

/** Every pair with its outcome by the plan's rule, or null where that is not in. */
export async function loadPairs({ id, plan, endedAt }: ExperimentRow) {
  const rows = await db().experimentPair.findMany({
    where: { experimentId: id },
    include: {
      first: SIDE,
      second: SIDE,
      votes: { where: { outcome: { not: null } }, orderBy: { name: "asc" } },
    },
    orderBy: [{ contrast: "asc" }, { first: { task: "asc" } }, { first: { trial: "asc" } }],
  });
  return rows.map(({ first, second, ...pair }) => {
    const votes = pair.votes.map((vote) => ({ ...vote, outcome: vote.outcome as Outcome }));
    // A vote that came after the end shows in the judges' agreement, but cannot change the result.
    const deciding = votes.filter(
      ({ isModel, castAt }) =>
        isModel === (plan.decidedBy === "models") && !(endedAt && castAt && castAt > endedAt),
    );

    function decide(): Outcome | null {
      if (!hasResult(first) || !hasResult(second)) return null;
      if (first.status === "failed" || second.status === "failed")
        return better(Number(first.status === "done"), Number(second.status === "done"));
      if (plan.decidedBy === "recall") return better(first.recall ?? 0, second.recall ?? 0);
      return deciding.length ? majority(deciding.map(({ outcome }) => outcome)) : null;
    }

    return { ...pair, first, second, task: first.task, trial: first.trial, votes, outcome: decide() };
  });
}
