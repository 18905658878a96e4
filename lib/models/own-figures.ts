import type { ModelFigures, ModelProfile, Prices } from "./call/types";

function withOwnPrices(prices: Prices, own: Prices): Prices {
  // Vendors charge a cache write as a multiple of the input, so it follows an owner's input price.
  const { inputPrice, cacheWritePrice } = prices;
  const scale = inputPrice && own.inputPrice !== null ? own.inputPrice / inputPrice : 1;
  return {
    inputPrice: own.inputPrice ?? inputPrice,
    cachedPrice: own.cachedPrice ?? prices.cachedPrice,
    cacheWritePrice:
      own.cacheWritePrice ?? (cacheWritePrice && Number((cacheWritePrice * scale).toPrecision(6))),
    outputPrice: own.outputPrice ?? prices.outputPrice,
  };
}

/** An owner's figure wins, and an owner's price holds for a prompt of any length. */
export const withOwnFigures = (defaults: ModelProfile, own: ModelFigures): ModelProfile => ({
  contextWindow: own.contextWindow ?? defaults.contextWindow,
  maxOutput: own.maxOutput ?? defaults.maxOutput,
  ...withOwnPrices(defaults, own),
  tiers: defaults.tiers.map((tier) => ({ above: tier.above, ...withOwnPrices(tier, own) })),
});
