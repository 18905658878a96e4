import type { Actor } from "@/lib/core/actor";
import { db } from "@/lib/core/db/client";
import { AppError } from "@/lib/core/errors";
import { updateExperiment, type ExperimentRow } from "../experiment-row";
import { judgeablePairs } from "./pair-filters";

/** Whether the arms are hidden from this person, who may therefore vote. The admin token is nobody, and has no vote. */
export const isBlind = ({ userId }: Pick<Actor, "userId">, { unblinded, revealed }: ExperimentRow) =>
  userId !== null && !revealed && !unblinded.includes(userId);

/** The people who have voted on some pairs and can still vote on others. */
export async function findJudging(experiment: ExperimentRow) {
  const pair = judgeablePairs(experiment.id);
  const voters = await db().experimentVote.groupBy({
    by: ["judge"],
    where: { pair, isModel: false },
    _count: true,
    _max: { name: true },
    orderBy: { judge: "asc" },
  });
  const pairs = voters.length && (await db().experimentPair.count({ where: pair }));
  return voters
    .filter(({ judge, _count }) => _count < pairs && isBlind({ userId: judge }, experiment))
    .map(({ judge, _max }) => ({ userId: judge, name: _max.name ?? "" }));
}

/** Someone who is still judging sees no report: any score, beside their own votes, tells which arm they voted for. */
export const isJudging = async (actor: Actor, experiment: ExperimentRow) =>
  isBlind(actor, experiment) && (await findJudging(experiment)).some(({ userId }) => userId === actor.userId);

export async function assertNotJudging(actor: Actor, experiment: ExperimentRow): Promise<void> {
  if (await isJudging(actor, experiment))
    throw new AppError(
      "forbidden",
      "The report would tell you which arm you have voted for. Vote on every pair, or reveal the arms, first.",
    );
}

/** For when the report goes where everyone can read it. The votes that were cast stay. */
export async function endJudging(experiment: ExperimentRow): Promise<void> {
  const push = (await findJudging(experiment)).map(({ userId }) => userId);
  await updateExperiment(experiment, { unblinded: { push } });
}
