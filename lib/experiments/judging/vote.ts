import type { UseCase } from "@/lib/core/api/operation";
import { hasRole, type Actor } from "@/lib/core/actor";
import { db } from "@/lib/core/db/client";
import { AppError } from "@/lib/core/errors";
import type * as contracts from "../contracts";
import {
  changeExperiment,
  loadSetup,
  requireExperiment,
  updateExperiment,
  type ExperimentRow,
} from "../experiment-row";
import { scheduleAdvance } from "../job-names";
import { isOver } from "../schemas";
import { isBlind } from "./blindness";
import { briefOf, outcomeOf } from "./judge-prompt";
import { judgeablePairs, unvotedPairs } from "./pair-filters";

function requireVoter(actor: Actor, experiment: ExperimentRow): string {
  if (actor.userId === null)
    throw new AppError("forbidden", "Only a person can vote. Sign in, or use a token of your own.");
  if (!isBlind(actor, experiment))
    throw new AppError("conflict", "The arms have been revealed to you, so you can no longer vote.");
  return actor.userId;
}

/** How many pairs this person could still vote on. */
export const countToJudge = async (actor: Actor, experiment: ExperimentRow) =>
  actor.userId && isBlind(actor, experiment) && hasRole(actor, "reviewer")
    ? db().experimentPair.count({ where: unvotedPairs(experiment.id, actor.userId) })
    : 0;

/** The pair with the fewest votes comes first, so that several people share the work. */
export const getBallot: UseCase<typeof contracts.getBallot> = async ({ actor, project }, input) => {
  const experiment = await requireExperiment(project.id, input.experiment);
  const where = unvotedPairs(experiment.id, requireVoter(actor, experiment));
  const isBegun = input.pair && (await db().experimentPair.count({ where: { ...where, id: input.pair } }));
  const pair = await db().experimentPair.findFirst({
    where: { ...where, id: isBegun ? input.pair : undefined },
    include: { first: true, second: true },
    orderBy: [{ votes: { _count: "asc" } }, { id: "asc" }],
  });
  if (!pair) return { remaining: 0, ballot: null };
  const [a, b] = pair.swapped ? [pair.second, pair.first] : [pair.first, pair.second];
  const { snapshot } = await loadSetup(pair.first);
  return {
    remaining: await db().experimentPair.count({ where }),
    ballot: {
      pair: pair.id,
      task: a.task,
      brief: briefOf(snapshot.material, experiment.plan.items),
      rubric: experiment.plan.rubric,
      a: a.output,
      b: b.output,
    },
  };
};

export const castVote: UseCase<typeof contracts.castVote> = (
  { actor, project },
  { choice, reason, ...input },
) =>
  changeExperiment(project.id, input.experiment, async (experiment) => {
    const judge = requireVoter(actor, experiment);
    const pair = await db().experimentPair.findFirst({
      where: { id: input.pair, ...judgeablePairs(experiment.id) },
    });
    if (!pair) throw new AppError("not_found", `The experiment has no pair "${input.pair}" to judge.`);
    const { count } = await db().experimentVote.createMany({
      data: {
        pairId: pair.id,
        judge,
        name: actor.name,
        isModel: false,
        outcome: outcomeOf(choice, pair.swapped),
        reason,
        castAt: new Date(),
      },
      skipDuplicates: true,
    });
    if (!count) throw new AppError("conflict", "You have voted on this pair, and a vote is final.");
    if (experiment.status === "voting") await scheduleAdvance(experiment.id);
    return {};
  });

export const unblindExperiment: UseCase<typeof contracts.unblindExperiment> = ({ actor, project }, input) =>
  changeExperiment(project.id, input.experiment, async (experiment) => {
    if (!isOver(experiment.status))
      throw new AppError("conflict", "The arms stay hidden until the experiment has ended.");
    if (actor.userId && isBlind(actor, experiment))
      await updateExperiment(experiment, { unblinded: { push: actor.userId } });
    return {};
  });
