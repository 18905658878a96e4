import { costOf } from "@/lib/models/call/types";
import { composeStage } from "@/lib/swarms/compose/compose-stage";
import { tokensOf } from "@/lib/swarms/compose/measure";
import type { StageRequest } from "@/lib/swarms/compose/types";
import { runnerOf } from "./runners";

/** What a reply, or an input that is not written yet, is taken to hold: about two pages. */
const TOKENS_OF_A_FILE = 1500;

/** What one call for each of `count` items may use. Tool steps, repairs and loops come on top. */
export async function estimateItems(request: StageRequest, count: number, model?: string) {
  const unwritten = request.stage.inputs.filter((id) => !Object.hasOwn(request.outputs, id)).length;
  const input = count * (tokensOf(composeStage(request)) + unwritten * TOKENS_OF_A_FILE);
  const output = count * TOKENS_OF_A_FILE;
  const profile = model
    ? await runnerOf(model)
        .profile?.(model)
        .catch(() => undefined)
    : undefined;
  return { tokens: input + output, cost: profile ? costOf({ input, cached: 0, output }, profile) : null };
}
