import { costOf, type ModelProfile } from "@/lib/models/call/types";
import { formatNumber } from "@/lib/core/text";
import type { Flag } from "../events";
import type { RunRow, Stage } from "../run-row";
import { announceStop } from "./announce";
import type { LockedRun } from "./locked-run";
import type { Spent } from "./spent";

export const tokensSpent = (row: Pick<RunRow, "inputTokens" | "cachedTokens" | "outputTokens">) =>
  row.inputTokens + row.cachedTokens + row.outputTokens;

const dollars = (cost: number) => `$${Number(cost.toPrecision(3))}`;

/** Why the run cannot afford a call with this much input. What the call will write cannot be known before it. */
export function overBudget(row: RunRow, input: number, profile: ModelProfile): string | undefined {
  const { tokenBudget, costBudget } = row;
  const tokens = tokensSpent(row);
  if (tokenBudget && tokens + input > tokenBudget)
    return `The run has used ${formatNumber(tokens)} of its ${formatNumber(tokenBudget)} tokens, and the next call needs about ${formatNumber(input)}. Raise the budget to go on.`;
  const cost = costOf({ input, cached: 0, output: 0 }, profile) ?? 0;
  if (costBudget && (row.cost ?? 0) + cost > costBudget)
    return `The run has spent about ${dollars(row.cost ?? 0)} of its ${dollars(costBudget)}, which leaves too little for the next call. Raise the budget to go on.`;
}

/** A retry or fork can switch to a model with no price. The cost budget cannot hold then, so the stage is flagged. */
export const unpriced = ({ costBudget }: RunRow, { usage, cost }: Spent): Flag[] =>
  costBudget && usage && cost === null
    ? [
        {
          kind: "model",
          message: "The model has no known price, so the cost budget does not count this stage.",
        },
      ]
    : [];

/** A paused stage's attempt stays queued, and holds no worker. */
export async function pauseStage(run: LockedRun, stage: Stage, message: string): Promise<void> {
  run.setStatus(stage, "waiting", { waitingFor: "budget", message });
  await announceStop(run, stage, "run.paused");
}
