import { callModel, type ModelRequest } from "@/lib/models/call/call-model";
import { ModelError } from "@/lib/models/call/model-error";
import { Shortfall } from "@/lib/runs/machine/allot";
import { estimateTokens } from "@/lib/swarms/compose/measure";
import type { StageCall } from "../runner";

const NOTHING_WRITTEN =
  "The budget left so few output tokens that the model wrote nothing. Raise the budget to go on.";

/** One model call of a stage, with about `input` tokens. The budget clears it before, and counts it after. */
export async function paidCall(stage: StageCall, request: ModelRequest, input: number) {
  const { signal, profile, spend } = stage;
  const { maxOutput, isCapped, ifCutOff } = await stage.beforeNextCall(input);
  const { contextWindow } = profile;
  const reply = await callModel({ ...request, maxOutput, contextWindow, signal }).catch((error: unknown) => {
    if (error instanceof ModelError && error.usage) spend(error.usage, error.cost);
    throw error;
  });
  // A budget has to hold on a server that counts nothing, too.
  spend(
    reply.usage ?? { input, cached: 0, output: estimateTokens(JSON.stringify(reply.message)) },
    reply.cost,
  );
  const isCutByBudget = isCapped && reply.ending === "truncated";
  if (isCutByBudget && ifCutOff) throw ifCutOff;
  if (isCutByBudget && !reply.text.trim()) throw new Shortfall(NOTHING_WRITTEN, input);
  return { ...reply, isCutByBudget };
}
