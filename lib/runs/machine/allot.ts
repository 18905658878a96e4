import { formatNumber } from "@/lib/core/text";
import { ModelError } from "@/lib/models/call/model-error";
import { costOf, type ModelProfile } from "@/lib/models/call/types";

/** A call's input is only estimated, and writing it to a cache costs a quarter more. */
const INPUT_MARGIN = 1.25;
/** Enough for nearly any reply. A call rather waits for others than starts with less. */
export const AMPLE_OUTPUT = 16_384;
/** A call that could write less than this is not worth its input. */
const LEAST_OUTPUT = 500;

export interface Amount {
  tokens: number;
  cost: number;
}

export interface Funds {
  tokenBudget: number | null;
  costBudget: number | null;
  spent: Amount;
  /** By the calls that other stages have under way. */
  reserved: Amount;
  /** The stages that want to call now, this one included. */
  callers: number;
}

/** Leave to make one call. */
export interface Clearance {
  maxOutput: number;
  /** The budget, and not the model, set `maxOutput`. */
  isCapped: boolean;
  /** What to throw in place of a reply that is cut off at `maxOutput`, where such a reply is of no use. */
  ifCutOff?: Shortfall;
}

/** The budget does not cover a call. */
export class Shortfall extends Error {
  constructor(
    message: string,
    /** The call's input, in tokens. */
    readonly input: number,
    /** It may fit once other stages' calls have ended, so nobody needs to act. */
    readonly isPassing = false,
  ) {
    super(message);
  }
}

/** Whether a call failed only for now, so that its stage waits and then makes it again. */
export const mustWait = (error: unknown) =>
  error instanceof Shortfall || (error instanceof ModelError && !!error.retry?.busy);

const dollars = (cost: number) => `$${Number(cost.toPrecision(3))}`;

/** What to set aside for a call: its input, and the most that it will be let write. */
export function allot(
  { tokenBudget, costBudget, spent, reserved, callers }: Funds,
  estimate: number,
  profile: ModelProfile,
  leastOutput = LEAST_OUTPUT,
): (Clearance & { amount: Amount }) | Shortfall {
  const input = Math.ceil(estimate * INPUT_MARGIN);
  const inWindow = Math.max(LEAST_OUTPUT, (profile.contextWindow ?? Infinity) - input);
  const limit = profile.maxOutput ?? Math.min(AMPLE_OUTPUT, inWindow);
  const priceOf = (output: number) => costOf({ input, cached: 0, output }, profile);

  /** How many tokens of output this much pays for, after the input. */
  function outputFor({ tokens, cost }: Amount): number {
    const [base, full] = [priceOf(0) ?? 0, priceOf(limit) ?? 0];
    const paid = cost <= base ? 0 : full > base ? ((cost - base) * limit) / (full - base) : Infinity;
    return Math.floor(Math.min(tokens - input, paid));
  }

  const left = {
    tokens: (tokenBudget ?? Infinity) - spent.tokens,
    cost: (costBudget ?? Infinity) - spent.cost,
  };
  const least = Math.min(limit, leastOutput);
  if (left.tokens - input < least)
    return new Shortfall(
      `The run has used ${formatNumber(spent.tokens)} of its ${formatNumber(tokenBudget ?? 0)} tokens, and the next call needs at least ${formatNumber(input + least)}. Raise the budget to go on.`,
      estimate,
    );
  if (outputFor(left) < least)
    return new Shortfall(
      `The run has spent about ${dollars(spent.cost)} of its ${dollars(costBudget ?? 0)}, which leaves too little for the next call. Raise the budget to go on.`,
      estimate,
    );

  const free = { tokens: left.tokens - reserved.tokens, cost: left.cost - reserved.cost };
  const share = Math.max(AMPLE_OUTPUT, Math.floor(outputFor(left) / callers));
  const maxOutput = Math.min(limit, share, outputFor(free));
  if (reserved.tokens > 0 && maxOutput < Math.min(limit, AMPLE_OUTPUT))
    return new Shortfall(WAITS_FOR_OTHERS, estimate, true);
  // Nobody knows what a call without a price will cost, so such calls take turns under a cost budget.
  const cost = priceOf(maxOutput) ?? (costBudget ? left.cost : 0);
  return { maxOutput, isCapped: maxOutput < limit, amount: { tokens: input + maxOutput, cost } };
}

const WAITS_FOR_OTHERS =
  "The rest of the budget is set aside for calls under way. This stage goes on by itself when they have ended.";
