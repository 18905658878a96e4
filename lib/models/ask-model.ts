import { streamReply } from "./call/stream-reply";
import { costOf, type Usage } from "./call/types";
import { requireModel } from "./find-providers";
import { profileOf } from "./model-profile";

interface Question {
  /** provider:model */
  model: string;
  system?: string;
  prompt: string;
  signal?: AbortSignal;
}

/** One call outside any run. It throws a ModelError, whose `retry` says whether another try may work. */
export async function askModel({ model, system, prompt, signal }: Question) {
  const profile = await profileOf(model);
  let usage: Usage = { input: 0, cached: 0, output: 0 };
  const { text, truncated } = await streamReply({
    model: await requireModel(model),
    system,
    messages: [{ role: "user", content: prompt }],
    maxOutput: profile.maxOutput,
    signal,
    afterCall: async (counted) => void (usage = counted),
  });
  return { text, truncated, usage, cost: costOf(usage, profile) };
}
