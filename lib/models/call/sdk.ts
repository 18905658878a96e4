import { anthropic, createAnthropic } from "@ai-sdk/anthropic";
import { createGoogleGenerativeAI, google } from "@ai-sdk/google";
import { createOpenAI } from "@ai-sdk/openai";
import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import type { ToolSet } from "ai";
import { LRUCache } from "lru-cache";
import { fetchAsOpenAi } from "./chat-dialects";
import { modelFetch as fetch } from "./model-fetch";
import { fetchFromOllama } from "./ollama/fetch-from-ollama";
import { hasOwnSearch } from "./own-search";
import type { LanguageModel } from "./sdk-types";
import { isClaude, type Model } from "./types";

/** A model as the AI SDK knows it, and its provider's own web search if there is one. */
interface Sdk {
  model: LanguageModel;
  search?: ToolSet;
}

/** Some packages build and compile their schemas anew for each model that is made. */
const recent = new LRUCache<string, Sdk, Model>({
  max: 100,
  memoMethod: (_, __, { context }) => makeSdk(context),
});

export const sdkOf = (model: Model) => recent.memo(JSON.stringify(model), { context: model });

function makeSdk(model: Model): Sdk {
  const { connection, name } = model;
  // An empty key, because without one the SDK would send the environment's to whatever address this is.
  const settings = { baseURL: connection.baseUrl, apiKey: connection.apiKey ?? "", fetch };
  switch (connection.kind) {
    case "anthropic":
      return { model: createAnthropic(settings)(name), search: claudeSearch() };
    case "openai": {
      const provider = createOpenAI(settings);
      // With live access the tool would also open any address that a model puts in its query.
      const search = { web_search: provider.tools.webSearch({ externalWebAccess: false }) };
      return { model: provider(name), search: search as ToolSet };
    }
    case "google":
      return { model: createGoogleGenerativeAI(settings)(name), search: geminiSearch(model) };
    case "compatible": {
      const own = { name: "compatible", includeUsage: true, fetch: fetchAsOpenAi(fetch) };
      return { model: createOpenAICompatible({ ...settings, ...own })(name) };
    }
    case "ollama": {
      const own = { name: "ollama", fetch: fetchFromOllama(model, fetch) };
      return { model: createOpenAICompatible({ ...settings, ...own })(name) };
    }
    case "azure":
      return {
        model: onFirstUse(model, async () => (await import("./clouds/azure")).azureModel(model, fetch)),
      };
    case "bedrock":
      return {
        model: onFirstUse(model, async () => (await import("./clouds/bedrock")).bedrockModel(model, fetch)),
      };
    case "vertex":
      return {
        model: onFirstUse(model, async () => (await import("./clouds/vertex")).vertexModel(model, fetch)),
        search: isClaude(model) ? claudeSearch() : geminiSearch(model),
      };
  }
}

const claudeSearch = (): ToolSet => ({ web_search: anthropic.tools.webSearch_20250305({ maxUses: 1 }) });

const geminiSearch = (model: Model): ToolSet | undefined =>
  hasOwnSearch(model) ? { google_search: google.tools.googleSearch({}) } : undefined;

/** The clouds' packages are large, and most boards never call one. */
const onFirstUse = ({ connection, name }: Model, load: () => Promise<LanguageModel>): LanguageModel => ({
  specificationVersion: "v3",
  provider: connection.kind,
  modelId: name,
  supportedUrls: {},
  doGenerate: async (options) => (await load()).doGenerate(options),
  doStream: async (options) => (await load()).doStream(options),
});
