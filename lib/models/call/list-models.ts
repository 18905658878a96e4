import { z } from "zod";
import { explainFailure, explainRefusal } from "./explain-failure";
import { ModelError } from "./model-error";
import type { Connection, ModelProfile } from "./types";

const TIMEOUT_MS = 8000;

/** Providers list these beside their chat models, and often first. */
const NOT_FOR_TEXT = /embed|rerank|whisper|\btts\b|transcribe|moderation|dall-e|gpt-image|realtime|^sora/i;

const count = z.int32().positive().nullish().catch(null);
const perMillion = z
  .union([z.string(), z.number()])
  .transform((perToken) => Number((Number(perToken) * 1e6).toPrecision(6)))
  .pipe(z.number().min(0))
  .nullish()
  .catch(null);

/** Each provider has its own words for a model's limits; OpenRouter also gives prices. */
const entry = z.object({
  id: z.string().optional(),
  name: z.string().optional(),
  supportedGenerationMethods: z.array(z.string()).optional(),
  context_length: count,
  max_model_len: count,
  max_input_tokens: count,
  inputTokenLimit: count,
  pricing: z
    .object({ prompt: perMillion, completion: perMillion, input_cache_read: perMillion })
    .nullish()
    .catch(null),
});

const listing = z.union([
  z.object({ data: z.array(entry).nullable() }).transform(({ data }) => data ?? []),
  z.object({ models: z.array(entry) }).transform(({ models }) => models),
]);

function requestOf({ kind, apiKey = "" }: Connection): { query: string; headers: Record<string, string> } {
  if (kind === "anthropic")
    return { query: "?limit=1000", headers: { "x-api-key": apiKey, "anthropic-version": "2023-06-01" } };
  if (kind === "google") return { query: "?pageSize=1000", headers: { "x-goog-api-key": apiKey } };
  return { query: "", headers: apiKey ? { authorization: `Bearer ${apiKey}` } : {} };
}

export type ListedModel = ModelProfile & { name: string };

/** Asks the provider. It costs nothing, so it is also the test of a connection. */
export async function listModels(connection: Connection): Promise<ListedModel[]> {
  const { query, headers } = requestOf(connection);
  try {
    const { modelFetch } = await import("./model-fetch");
    const response = await modelFetch(`${connection.baseUrl}/models${query}`, {
      headers,
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    const body: unknown = await response.json().catch(() => null);
    if (!response.ok) {
      const said = (body as { error?: { message?: string } } | null)?.error?.message ?? response.statusText;
      throw explainRefusal({ status: response.status, said: String(said) }, connection);
    }
    const { data: entries } = listing.safeParse(body);
    if (!entries)
      throw new ModelError(
        `${connection.id} did not answer with a list of models. Its address usually ends in /v1.`,
      );
    return entries
      .filter((model) => model.supportedGenerationMethods?.includes("generateContent") ?? true)
      .map((model) => ({
        name: model.id ?? model.name?.replace(/^models\//, "") ?? "",
        contextWindow:
          model.context_length ??
          model.max_model_len ??
          model.max_input_tokens ??
          model.inputTokenLimit ??
          null,
        maxOutput: null,
        inputPrice: model.pricing?.prompt ?? null,
        cachedPrice: model.pricing?.input_cache_read ?? null,
        outputPrice: model.pricing?.completion ?? null,
      }))
      .filter(({ name }) => name && !NOT_FOR_TEXT.test(name));
  } catch (error) {
    throw explainFailure(error, connection);
  }
}
