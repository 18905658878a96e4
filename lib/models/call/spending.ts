import type { PartOf } from "./sdk-types";
import type { Usage } from "./types";

export interface Spending {
  /** Missing if the server counted nothing. */
  usage?: Usage;
  /** US dollars, if the provider itself named the price. */
  cost?: number;
}

type Counts<Name extends string> = Partial<Record<Name, number | null>> | null;

type ClaudeCache = "cache_read_input_tokens" | "cache_creation_input_tokens";

/** A gateway to Claude may pass on its counts of the cache under their own names. */
interface ChatUsage extends NonNullable<Counts<"prompt_tokens" | "completion_tokens" | ClaudeCache>> {
  prompt_tokens_details?: Counts<"cached_tokens" | "cache_write_tokens">;
  /** OpenRouter's. With the customer's own key to a vendor it is only a fee, and the vendor bills the rest. */
  cost?: unknown;
  is_byok?: boolean;
  cost_details?: Counts<"upstream_inference_cost">;
}

/** Where Chat Completions, Anthropic and Gemini give counts while a reply is under way. */
export interface CountingChunk {
  usage?: ChatUsage | null;
  message?: {
    usage?: Counts<"input_tokens" | "output_tokens" | ClaudeCache>;
  };
  usageMetadata?: Counts<
    "promptTokenCount" | "cachedContentTokenCount" | "candidatesTokenCount" | "thoughtsTokenCount"
  >;
}

/** What a chunk says has been used so far. The SDK tells only at the end, which a failed call never reaches. */
export function spendingIn({
  usage: chat,
  message,
  usageMetadata: gemini,
}: CountingChunk): Spending | undefined {
  if (chat?.prompt_tokens) {
    const read = chat.prompt_tokens_details?.cached_tokens || chat.cache_read_input_tokens;
    const written = chat.prompt_tokens_details?.cache_write_tokens || chat.cache_creation_input_tokens;
    // The prompt's count should include the cache's. On some servers it plainly does not.
    const isApart = sum(read, written) > chat.prompt_tokens;
    const prompt = isApart ? sum(chat.prompt_tokens, read, written) : chat.prompt_tokens;
    const upstream = chat.is_byok ? chat.cost_details?.upstream_inference_cost : 0;
    const isPriced = typeof chat.cost === "number" && chat.cost >= 0 && typeof upstream === "number";
    return {
      usage: usageOf(prompt, read, written, chat.completion_tokens),
      cost: isPriced ? Number(chat.cost) + upstream : undefined,
    };
  }
  if (message?.usage) {
    const { input_tokens, output_tokens, ...cache } = message.usage;
    const [read, written] = [cache.cache_read_input_tokens, cache.cache_creation_input_tokens];
    return { usage: usageOf(sum(input_tokens, read, written), read, written, output_tokens) };
  }
  if (!gemini) return undefined;
  const output = sum(gemini.candidatesTokenCount, gemini.thoughtsTokenCount);
  return { usage: usageOf(gemini.promptTokenCount, gemini.cachedContentTokenCount, 0, output) };
}

/** The SDK's final count, unless the chunks have told of a larger prompt or more of the cache than it has read. */
export function finalSpending(counted: PartOf<"finish">["usage"], { usage, cost }: Spending): Spending {
  const { total, cacheRead, cacheWrite } = counted.inputTokens;
  const final = usageOf(
    Math.max(sum(total), sum(usage?.input, usage?.cached)),
    cacheRead || usage?.cached,
    cacheWrite || usage?.cacheWrites,
    counted.outputTokens.total || usage?.output,
  );
  return { usage: final, cost };
}

const BYTES_PER_TOKEN = 4;

export const estimatedTokens = (text: string) => Math.ceil(Buffer.byteLength(text) / BYTES_PER_TOKEN);

type Count = number | null | undefined;

const sum = (...counts: Count[]) => counts.reduce<number>((total, count) => total + (count ?? 0), 0);

function usageOf(prompt: Count, cached: Count, cacheWrites: Count, output: Count): Usage | undefined {
  if (!prompt && !output) return undefined;
  const input = Math.max(0, sum(prompt) - sum(cached));
  const usage = { input, cached: sum(cached), output: sum(output) };
  return cacheWrites ? { ...usage, cacheWrites: Math.min(cacheWrites, input) } : usage;
}
