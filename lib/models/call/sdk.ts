import { createAnthropic } from "@ai-sdk/anthropic";
import { createGoogleGenerativeAI } from "@ai-sdk/google";
import { createOpenAI } from "@ai-sdk/openai";
import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import type { ToolSet, wrapLanguageModel } from "ai";
import { fetchAsOpenAi } from "./chat-dialects";
import { modelFetch } from "./model-fetch";
import type { Model } from "./types";

// The SDK would print its warnings between the lines of our structured log.
globalThis.AI_SDK_LOG_WARNINGS = false;

type LanguageModel = ReturnType<typeof wrapLanguageModel>;

/** A model as the AI SDK knows it, and its provider's own web search if there is one. */
export function sdkOf(
  { connection, name }: Model,
  fetch = modelFetch,
): { model: LanguageModel; search?: ToolSet } {
  // An empty key, because without one the SDK would send the environment's to whatever address this is.
  const settings = { baseURL: connection.baseUrl, apiKey: connection.apiKey ?? "", fetch };
  switch (connection.kind) {
    case "anthropic": {
      const provider = createAnthropic(settings);
      return {
        model: provider(name),
        search: { web_search: provider.tools.webSearch_20250305({ maxUses: 1 }) },
      };
    }
    case "openai": {
      const provider = createOpenAI(settings);
      // With live access the tool would also open any address that a model puts in its query.
      const search = { web_search: provider.tools.webSearch({ externalWebAccess: false }) };
      return { model: provider(name), search: search as ToolSet };
    }
    case "google": {
      const provider = createGoogleGenerativeAI(settings);
      // For other models the SDK would drop the tool, and the answer would come from memory.
      const searches = /gemini-(?!1)/i.test(name);
      return {
        model: provider(name),
        search: searches ? { google_search: provider.tools.googleSearch({}) } : undefined,
      };
    }
    case "compatible": {
      const own = { name: "compatible", includeUsage: true, fetch: fetchAsOpenAi(fetch) };
      return { model: createOpenAICompatible({ ...settings, ...own })(name) };
    }
  }
}
