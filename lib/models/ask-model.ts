import { assertWritten, callModel } from "./call/call-model";
import { costOf, type Usage } from "./call/types";
import { requireModel } from "./find-providers";
import { profileOf } from "./model-profile";

export interface Spent {
  usage: Usage;
  tokens: number;
  /** US dollars; null if the model has no known price. */
  cost: number | null;
}

export interface Question {
  /** provider:model */
  model: string;
  system?: string;
  prompt: string;
  /** By default, as much as the model can write. */
  maxOutput?: number;
  signal?: AbortSignal;
  /** An empty reply is returned like any other. Otherwise it is a failure. */
  mayBeEmpty?: boolean;
  /** Stores what the call has used. One that fails or is cancelled may have been paid for too. */
  record?(spent: Spent): Promise<unknown>;
}

/** One call outside any run. It throws a ModelError, whose `retry` says whether another try may work. */
export async function askModel({ model, system, prompt, maxOutput, signal, mayBeEmpty, record }: Question) {
  const profile = await profileOf(model);
  const called = await requireModel(model);
  let spent: Spent = { usage: { input: 0, cached: 0, output: 0 }, tokens: 0, cost: null };
  function spend(usage: Usage, cost?: number) {
    spent = {
      usage,
      tokens: usage.input + usage.cached + usage.output,
      cost: cost ?? costOf(usage, profile),
    };
  }
  const reply = await callModel({
    model: called,
    system,
    messages: [{ role: "user", content: prompt }],
    maxOutput: maxOutput ?? profile.maxOutput,
    contextWindow: profile.contextWindow,
    signal,
    spend,
  }).finally(() => spent.tokens && record?.(spent));
  if (!mayBeEmpty) assertWritten(reply, called);
  return { text: reply.text, truncated: reply.ending === "truncated", ...spent };
}
