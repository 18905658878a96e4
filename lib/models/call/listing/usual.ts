import { z } from "zod";
import type { Connection, Prices } from "../types";
import { askProvider, bearer } from "./ask-provider";
import { tokenCount, type ListedModel } from "./listed-model";

const perMillion = z
  .union([z.string(), z.number()])
  .transform((perToken) => Number((Number(perToken) * 1e6).toPrecision(6)))
  .pipe(z.number().min(0))
  .nullish()
  .catch(null);

const rates = z.object({
  prompt: perMillion,
  completion: perMillion,
  input_cache_read: perMillion,
  input_cache_write: perMillion,
});

const pricesOf = (listed: z.infer<typeof rates>, base?: Prices): Prices => ({
  inputPrice: listed.prompt ?? base?.inputPrice ?? null,
  cachedPrice: listed.input_cache_read ?? base?.cachedPrice ?? null,
  cacheWritePrice: listed.input_cache_write ?? base?.cacheWritePrice ?? null,
  outputPrice: listed.completion ?? base?.outputPrice ?? null,
});

/** OpenRouter's prices. An override without a length, such as one for a time of day, is left out. */
const pricing = rates
  .extend({ overrides: z.array(rates.extend({ min_prompt_tokens: tokenCount })).catch([]) })
  .transform(({ overrides, ...listed }) => {
    const base = pricesOf(listed);
    const tiers = overrides.flatMap(({ min_prompt_tokens: above, ...tier }) =>
      above ? { above, ...pricesOf(tier, base) } : [],
    );
    return { ...base, tiers: tiers.sort((a, b) => a.above - b.above) };
  });

/** Each provider has its own words for a model's limits. */
const entry = z.object({
  id: z.string().optional(),
  owned_by: z.string().nullish().catch(null),
  // Google
  name: z.string().nullish(),
  supportedGenerationMethods: z.array(z.string()).optional(),
  inputTokenLimit: tokenCount,
  outputTokenLimit: tokenCount,
  // Anthropic
  max_input_tokens: tokenCount,
  max_tokens: tokenCount,
  // OpenRouter
  context_length: tokenCount,
  top_provider: z.object({ max_completion_tokens: tokenCount }).nullish().catch(null),
  pricing: pricing.optional().catch(undefined),
  // llama.cpp, vLLM, Groq, Mistral
  meta: z.object({ n_ctx: tokenCount }).nullish().catch(null),
  max_model_len: tokenCount,
  context_window: tokenCount,
  max_context_length: tokenCount,
});

const listing = z.union([
  z.object({ data: z.array(entry).nullable() }).transform(({ data }) => data ?? []),
  z.object({ models: z.array(entry) }).transform(({ models }) => models),
]);

function requestOf({ kind, apiKey = "" }: Connection): { query: string; headers: Record<string, string> } {
  if (kind === "anthropic")
    return { query: "?limit=1000", headers: { "x-api-key": apiKey, "anthropic-version": "2023-06-01" } };
  if (kind === "google") return { query: "?pageSize=1000", headers: { "x-goog-api-key": apiKey } };
  return { query: "", headers: bearer(apiKey) };
}

/** The list at /models, which most providers have. */
export async function listUsual(connection: Connection): Promise<ListedModel[]> {
  const { query, headers } = requestOf(connection);
  const entries = await askProvider(connection, `${connection.baseUrl}/models${query}`, listing, { headers });
  const isLmStudio = entries.some((model) => model.owned_by === "organization_owner");
  const loaded = isLmStudio ? await lmStudioWindows(connection) : undefined;
  return entries
    .filter((model) => model.supportedGenerationMethods?.includes("generateContent") ?? true)
    .map((model) => ({
      name: model.id ?? model.name?.replace(/^models\//, "") ?? "",
      contextWindow:
        loaded?.find(({ id }) => id === model.id)?.loaded_context_length ??
        model.meta?.n_ctx ??
        model.max_model_len ??
        model.context_length ??
        model.context_window ??
        model.max_context_length ??
        model.max_input_tokens ??
        model.inputTokenLimit,
      maxOutput:
        model.top_provider?.max_completion_tokens ??
        model.outputTokenLimit ??
        // Elsewhere `max_tokens` often means the whole window.
        (connection.kind === "anthropic" ? model.max_tokens : null),
      prices: model.pricing,
    }));
}

const lmStudioListing = z.object({
  data: z.array(z.object({ id: z.string(), loaded_context_length: tokenCount })),
});

/** LM Studio lists windows only on its own API. A model that is not loaded has none yet: its maximum is not what it will get. */
async function lmStudioWindows(connection: Connection) {
  const url = `${connection.baseUrl.replace(/\/v1$/, "")}/api/v0/models`;
  return (await askProvider(connection, url, lmStudioListing).catch(() => undefined))?.data;
}
