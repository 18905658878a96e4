import { costOf } from "@/lib/models/call/types";
import { composeStage } from "@/lib/swarms/compose/compose-stage";
import { tokensOf } from "@/lib/swarms/compose/measure";
import type { StageRequest } from "@/lib/swarms/compose/types";
import { runnerOf } from "./runners";

/** What a reply, or an input that is not written yet, is taken to hold: about two pages. */
const TOKENS_OF_A_FILE = 1500;

const SAMPLED_SOURCES = 10;

/** An agent for a source is sent its text, and sources differ in length, so several stand for them all. */
function sampledItems({ stage, item, sources = [] }: StageRequest) {
  if (stage.each !== "sources" || !sources.length) return [item];
  const step = Math.ceil(sources.length / SAMPLED_SOURCES);
  return sources.filter((_, index) => index % step === 0).map(({ id }) => id);
}

/** What one call for each of `count` items may use. Tool steps, repairs and loops come on top. */
export async function estimateItems(request: StageRequest, count: number, model?: string) {
  const unwritten = request.stage.inputs.filter((id) => !Object.hasOwn(request.outputs, id)).length;
  const lacksBoardTools = !!model && !runnerOf(model).hasBoardTools;
  const prompts = sampledItems(request).map((item) =>
    tokensOf(composeStage({ ...request, item, lacksBoardTools })),
  );
  const usual = Math.round(prompts.reduce((sum, tokens) => sum + tokens) / prompts.length);
  const input = count * (usual + unwritten * TOKENS_OF_A_FILE);
  const output = count * TOKENS_OF_A_FILE;
  const profile = model
    ? await runnerOf(model)
        .profile?.(model)
        .catch(() => undefined)
    : undefined;
  return { tokens: input + output, cost: profile ? costOf({ input, cached: 0, output }, profile) : null };
}
