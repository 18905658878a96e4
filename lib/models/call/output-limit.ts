import type { ModelRequest } from "./call-model";

/** Fewer than most text has, so that the prompt is rather overestimated. */
const BYTES_PER_TOKEN = 3;
/** Tokens of the prompt that are not in its messages. */
const TOOLS_AND_TEMPLATE = 4096;
/** If the window has less room than this, the server's refusal is of more use than a stub of a reply. */
const LEAST_OUTPUT = 4096;

/** OpenRouter and vLLM refuse a call whose prompt and output limit together pass the window, and a listed limit can be the whole window. */
export function outputLimit({ model, maxOutput, contextWindow, system, messages }: ModelRequest) {
  if (!maxOutput || !contextWindow || model.connection.kind !== "compatible") return maxOutput;
  const prompt = Buffer.byteLength(JSON.stringify([system, messages])) / BYTES_PER_TOKEN;
  return Math.min(maxOutput, Math.max(LEAST_OUTPUT, Math.floor(contextWindow - prompt - TOOLS_AND_TEMPLATE)));
}
