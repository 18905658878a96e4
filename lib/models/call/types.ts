export const PROVIDER_KINDS = [
  "anthropic",
  "openai",
  "google",
  "compatible",
  "ollama",
  "azure",
  "bedrock",
  "vertex",
] as const;
export type ProviderKind = (typeof PROVIDER_KINDS)[number];

export interface AccessKeys {
  accessKeyId: string;
  secretAccessKey: string;
}

/** The parts of a Google key file that are needed to get tokens. */
export interface ServiceAccount {
  email: string;
  privateKey: string;
  tokenUrl: string;
}

/** A provider has at most one of these. */
export interface Credentials {
  apiKey?: string;
  accessKeys?: AccessKeys;
  serviceAccount?: ServiceAccount;
}

export interface Connection extends Credentials {
  /** The provider's name, for messages. */
  id: string;
  kind: ProviderKind;
  baseUrl: string;
  /** Bedrock's, which is part of each signature. */
  region?: string;
}

export interface Model {
  connection: Connection;
  name: string;
  /** Only for Ollama, which opens the window that it is asked for: an owner's `size`, and the model's own `limit`. */
  window?: { size: number | null; limit: number | null };
}

/** A cloud serves Claude in Anthropic's own format, apart from its other models. */
export const isClaude = ({ name }: Model) => name.includes("claude");

/** `input` leaves out what was read from a cache. */
export interface Usage {
  input: number;
  cached: number;
  output: number;
  /** How many of the `input` tokens were written to a cache, which has a price of its own. */
  cacheWrites?: number;
}

/** US dollars per million tokens; null where it is not known. */
export interface Prices {
  inputPrice: number | null;
  cachedPrice: number | null;
  cacheWritePrice: number | null;
  outputPrice: number | null;
}

/** The prices of a whole call whose prompt has more tokens than `above`. */
export interface PriceTier extends Prices {
  above: number;
}

/** What an owner can say about a model. Null where it is not known. */
export interface ModelFigures extends Prices {
  contextWindow: number | null;
  maxOutput: number | null;
}

export interface ModelProfile extends ModelFigures {
  /** For long prompts, the shortest first. */
  tiers: PriceTier[];
}

export const UNKNOWN_PROFILE: ModelProfile = {
  contextWindow: null,
  maxOutput: null,
  inputPrice: null,
  cachedPrice: null,
  cacheWritePrice: null,
  outputPrice: null,
  tiers: [],
};

/** The cost of one call. Never give it the sum of several, because the prompt's length picks the prices. */
export function costOf({ input, cached, cacheWrites = 0, output }: Usage, profile: ModelProfile) {
  const { inputPrice, cachedPrice, cacheWritePrice, outputPrice } =
    profile.tiers.findLast(({ above }) => input + cached > above) ?? profile;
  if (inputPrice === null || outputPrice === null) return null;
  const prompt =
    (input - cacheWrites) * inputPrice +
    cacheWrites * (cacheWritePrice ?? inputPrice) +
    cached * (cachedPrice ?? inputPrice);
  return (prompt + output * outputPrice) / 1e6;
}
