import type { LanguageModelUsage } from "ai";
import type { Usage } from "./types";

export interface Spending {
  /** Missing if the server counted nothing. */
  usage?: Usage;
  /** US dollars, if the provider itself named the price. */
  cost?: number;
}

type Counts<Name extends string> = Partial<Record<Name, number | null>> | null;

interface ChatUsage extends NonNullable<Counts<"prompt_tokens" | "completion_tokens">> {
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
    usage?: Counts<
      "input_tokens" | "output_tokens" | "cache_read_input_tokens" | "cache_creation_input_tokens"
    >;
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
    const { cached_tokens, cache_write_tokens } = chat.prompt_tokens_details ?? {};
    const upstream = chat.is_byok ? chat.cost_details?.upstream_inference_cost : 0;
    const isPriced = typeof chat.cost === "number" && chat.cost >= 0 && typeof upstream === "number";
    return {
      usage: usageOf(chat.prompt_tokens, cached_tokens, cache_write_tokens, chat.completion_tokens),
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

/** The SDK's final count, with what it does not read. */
export function finalSpending(counted: LanguageModelUsage, { usage, cost }: Spending): Spending {
  const { cacheReadTokens, cacheWriteTokens = usage?.cacheWrites } = counted.inputTokenDetails;
  const final = usageOf(counted.inputTokens, cacheReadTokens, cacheWriteTokens, counted.outputTokens);
  return { usage: final ?? usage, cost };
}

type Count = number | null | undefined;

const sum = (...counts: Count[]) => counts.reduce<number>((total, count) => total + (count ?? 0), 0);

function usageOf(prompt: Count, cached: Count, cacheWrites: Count, output: Count): Usage | undefined {
  if (!prompt && !output) return undefined;
  const input = Math.max(0, sum(prompt) - sum(cached));
  const usage = { input, cached: sum(cached), output: sum(output) };
  return cacheWrites ? { ...usage, cacheWrites: Math.min(cacheWrites, input) } : usage;
}
