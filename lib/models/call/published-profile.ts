import type { ModelPrice } from "@pydantic/genai-prices";
import { UNKNOWN_PROFILE, type ModelProfile, type Prices, type ProviderKind } from "./types";

/** The table's names for the vendors. A compatible server or Ollama may serve anything under any name. */
const VENDORS: Partial<Record<ProviderKind, string>> = {
  anthropic: "anthropic",
  openai: "openai",
  google: "google",
  azure: "azure",
  bedrock: "aws",
  vertex: "google",
};

/** A vendor's list prices and context window, from the table that ships in genai-prices. Nothing is fetched. */
export async function publishedProfile(kind: ProviderKind, name: string): Promise<ModelProfile> {
  const providerId = VENDORS[kind];
  const found = providerId && (await import("@pydantic/genai-prices")).calcPrice({}, name, { providerId });
  if (!found) return UNKNOWN_PROFILE;
  const table = found.model_price;
  const starts = Object.values(table).flatMap((price) =>
    typeof price === "object" ? price.tiers.map(({ start }) => start) : [],
  );
  return {
    contextWindow: found.model.context_window ?? null,
    maxOutput: null,
    ...pricesAt(table, 0),
    tiers: [...new Set(starts)]
      .sort((a, b) => a - b)
      .map((above) => ({ above, ...pricesAt(table, above + 1) })),
  };
}

function pricesAt(table: ModelPrice, tokens: number): Prices {
  const read = (price: ModelPrice[string]) =>
    typeof price === "object"
      ? (price.tiers.findLast(({ start }) => tokens > start)?.price ?? price.base)
      : (price ?? null);
  // The table gives a free model no prices at all.
  const free = Object.keys(table).length ? null : 0;
  return {
    inputPrice: read(table.input_mtok) ?? free,
    cachedPrice: read(table.cache_read_mtok),
    cacheWritePrice: read(table.cache_write_mtok),
    outputPrice: read(table.output_mtok) ?? free,
  };
}
