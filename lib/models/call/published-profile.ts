import { UNKNOWN_PROFILE, type ModelProfile, type ProviderKind } from "./types";

/** Small enough to stay in a model's lowest price tier. */
const SAMPLE = 1000;

/** A vendor's list price and context window, from the table that ships in genai-prices. Nothing is fetched. */
export async function publishedProfile(kind: ProviderKind, name: string): Promise<ModelProfile> {
  if (kind === "compatible") return UNKNOWN_PROFILE;
  const { calcPrice } = await import("@pydantic/genai-prices");
  const price = (usage: Record<string, number>) => calcPrice(usage, name, { providerId: kind });
  const perMillion = (usage: Record<string, number>) => {
    const total = price(usage)?.total_price;
    return total === undefined ? null : Number(((total / SAMPLE) * 1e6).toPrecision(6));
  };
  return {
    contextWindow: price({})?.model.context_window ?? null,
    maxOutput: null,
    inputPrice: perMillion({ input_tokens: SAMPLE }),
    cachedPrice: perMillion({ input_tokens: SAMPLE, cache_read_tokens: SAMPLE }),
    outputPrice: perMillion({ output_tokens: SAMPLE }),
  };
}
