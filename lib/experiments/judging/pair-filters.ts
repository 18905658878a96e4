import type { Prisma } from "@/lib/core/db/generated/client";

/** A pair with a failed run needs no judge: the arm that finished wins. */
export const judgeablePairs = (experimentId: string) =>
  ({
    experimentId,
    first: { status: "done" },
    second: { status: "done" },
  }) satisfies Prisma.ExperimentPairWhereInput;

/** The pairs without a vote by this person or, without `userId`, by anyone. */
export const unvotedPairs = (experimentId: string, userId?: string) =>
  ({
    ...judgeablePairs(experimentId),
    votes: { none: { isModel: false, judge: userId } },
  }) satisfies Prisma.ExperimentPairWhereInput;
