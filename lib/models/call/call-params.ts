import { convertToLanguageModelPrompt, prepareToolsAndToolChoice } from "ai/internal";
import type { ModelRequest } from "./call-model";
import type { CallParams } from "./sdk-types";

/** A request in the form that every provider's package takes. */
export async function callParams(request: ModelRequest, abortSignal: AbortSignal): Promise<CallParams> {
  const { system, messages, tools = {}, mayCallTools = true, maxOutput } = request;
  const prompt = { system: system || undefined, messages };
  const toolChoice = mayCallTools ? "auto" : "none";
  return {
    prompt: await convertToLanguageModelPrompt({ prompt, supportedUrls: {}, download: undefined }),
    ...(Object.keys(tools).length > 0 &&
      (await prepareToolsAndToolChoice({ tools, toolChoice, activeTools: undefined }))),
    maxOutputTokens: maxOutput ?? undefined,
    providerOptions: { openai: { store: false } },
    // They hold counts and reasoning that the packages do not pass on.
    includeRawChunks: true,
    abortSignal,
  };
}
