export const PROVIDER_KINDS = ["anthropic", "openai", "google", "compatible"] as const;
export type ProviderKind = (typeof PROVIDER_KINDS)[number];

export interface Connection {
  /** The provider's name, for messages. */
  id: string;
  kind: ProviderKind;
  baseUrl: string;
  apiKey: string | undefined;
}

export interface Model {
  connection: Connection;
  name: string;
}

/** `input` leaves out what was read from a cache. */
export interface Usage {
  input: number;
  cached: number;
  output: number;
  /** How many of the `input` tokens were written to a cache, which has a price of its own. */
  cacheWrites?: number;
}

/** Null where it is not known. Prices are US dollars per million tokens. */
export interface ModelProfile {
  contextWindow: number | null;
  maxOutput: number | null;
  inputPrice: number | null;
  cachedPrice: number | null;
  outputPrice: number | null;
}

export const UNKNOWN_PROFILE: ModelProfile = {
  contextWindow: null,
  maxOutput: null,
  inputPrice: null,
  cachedPrice: null,
  outputPrice: null,
};

export function costOf(
  { input, cached, output }: Usage,
  { inputPrice, cachedPrice, outputPrice }: ModelProfile,
) {
  if (inputPrice === null || outputPrice === null) return null;
  return (input * inputPrice + cached * (cachedPrice ?? inputPrice) + output * outputPrice) / 1e6;
}
