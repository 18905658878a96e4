import { callModel, type ModelReply, type ModelRequest } from "@/lib/models/call/call-model";
import { Shortfall, type Clearance } from "@/lib/runs/machine/allot";
import type { StageCall } from "../runner";

const NOTHING_WRITTEN =
  "The budget left so few output tokens that the model wrote nothing. Raise the budget to go on.";

export type PaidReply = ModelReply & { isCutByBudget: boolean };

/**
 * One model call of a stage, with about `input` tokens. The budget clears it before, counts it after, and sets its
 * `maxOutput`, unless it asks for just a few tokens itself.
 */
export type PaidCall = (request: ModelRequest, input: number) => Promise<PaidReply>;

/** An attempt has one reservation, so under a budget its calls take turns. Without one they run at once. */
export function paidCalls(stage: StageCall): PaidCall {
  let reservationIsFree: Promise<unknown> = Promise.resolve();
  return (request, input) => {
    const cleared = reservationIsFree.then(() => stage.beforeNextCall(input));
    const reply = cleared.then((clearance) => call(stage, request, input, clearance));
    reservationIsFree = cleared.then((clearance) => clearance && reply).catch(() => {});
    return reply;
  };
}

async function call(stage: StageCall, request: ModelRequest, input: number, clearance?: Clearance) {
  const { signal, profile, spend } = stage;
  const { maxOutput } = request.maxOutput ? request : (clearance ?? profile);
  const reply = await callModel({
    ...request,
    maxOutput,
    contextWindow: profile.contextWindow,
    signal,
    spend,
  });
  const isCutByBudget = !!clearance?.isCapped && !request.maxOutput && reply.ending === "truncated";
  if (isCutByBudget && clearance.ifCutOff) throw clearance.ifCutOff;
  if (isCutByBudget && !reply.text.trim()) throw new Shortfall(NOTHING_WRITTEN, input);
  return { ...reply, isCutByBudget };
}
