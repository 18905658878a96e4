import { assertWritten, callModel } from "./call/call-model";
import { costOf } from "./call/types";
import { requireModel } from "./find-providers";
import { profileOf } from "./model-profile";

interface Question {
  /** provider:model */
  model: string;
  system?: string;
  prompt: string;
  /** By default, as much as the model can write. */
  maxOutput?: number;
  signal?: AbortSignal;
}

/** One call outside any run. It throws a ModelError, whose `retry` says whether another try may work. */
export async function askModel({ model, system, prompt, maxOutput, signal }: Question) {
  const profile = await profileOf(model);
  const called = await requireModel(model);
  const reply = await callModel({
    model: called,
    system,
    messages: [{ role: "user", content: prompt }],
    maxOutput: maxOutput ?? profile.maxOutput,
    contextWindow: profile.contextWindow,
    signal,
  });
  assertWritten(reply, called);
  const { text, ending, usage = { input: 0, cached: 0, output: 0 }, cost = costOf(usage, profile) } = reply;
  return { text, truncated: ending === "truncated", usage, cost };
}
