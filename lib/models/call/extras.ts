import type { LanguageModelMiddleware } from "ai";
import { isCallError, wordsOf } from "./explain-failure";
import type { Model } from "./types";

type WrapStream = NonNullable<LanguageModelMiddleware["wrapStream"]>;
type Params = Parameters<WrapStream>[0]["params"];
type Options = NonNullable<Params["providerOptions"]>[string];

/** Something that makes a call better, and that some servers, models or accounts refuse. */
interface Extra {
  /** Words by which a refusal is known to be about it. */
  refusal: RegExp;
  add?(params: Params): Params;
  /** For what the request already holds. */
  remove?(params: Params): Params;
}

const option = (provider: string, options: Options, refusal: RegExp): Extra => ({
  refusal,
  add: ({ providerOptions: all, ...params }) => ({
    ...params,
    providerOptions: { ...all, [provider]: { ...all?.[provider], ...options } },
  }),
});

const SUMMARIZED = { type: "adaptive", display: "summarized" };
const CACHED = { type: "ephemeral" };

/** The fields in which a compatible server gets its own reasoning back: see `ChatReasoning`. */
const REASONING_SENT_BACK: Extra = {
  refusal:
    /reasoning(?:_content|_details)?\b.{0,80}(?:unsupported|not (?:supported|permitted|allowed))|(?:unknown|unrecognized|unsupported|extra).{0,80}\breasoning|bound to a different conversation/is,
  remove: (params) => ({
    ...params,
    prompt: params.prompt.map((message) =>
      message.role === "assistant" ? { ...message, providerOptions: undefined } : message,
    ),
  }),
};

/**
 * Anthropic's format demands an output limit, and for any model but Claude the SDK would ask for 4,096 tokens,
 * which cuts a long file off. The largest of these that the server takes is used.
 */
const OUTPUT_LIMITS = [8192, 16_384, 32_768].map((tokens): Extra => ({
  refusal: /max_tokens/,
  add: (params) => ({ ...params, maxOutputTokens: tokens }),
}));

/** An option is read only by the provider that it names, so most need no condition. */
function extrasFor({ connection, name }: Model, { tools, maxOutputTokens }: Params): Extra[] {
  const claude = Number(/claude-[a-z]+-(\d\d?(?:-\d(?!\d))?)/.exec(name)?.[1]?.replace("-", "."));
  // Each tool step sends everything again. Models other than Claude cache that by themselves.
  const loops = tools?.some(({ type }) => type === "function");
  const dropsStale = { ...SUMMARIZED, blockBinding: { prefixMismatchBehavior: "drop_block" } };
  return [
    option("openai", { reasoningSummary: "auto" }, /reasoning.summar|summary.{0,40}not supported/i),
    /gemini-(?!1|2\.0)/i.test(name) &&
      option("google", { thinkingConfig: { includeThoughts: true } }, /thinking|include_?thoughts/i),
    // Earlier Claude models think only when asked to, at a price that nobody here has chosen.
    claude >= 5 && option("anthropic", { thinking: SUMMARIZED }, /adaptive|thinking\.|\bdisplay\b/i),
    // These bind their thinking to the messages before it, which change when a tool result is dropped.
    claude > 5 &&
      option(
        "anthropic",
        { thinking: dropsStale },
        /binding|anthropic.beta|beta flag|adaptive|thinking\.|\bdisplay\b/i,
      ),
    loops && option("anthropic", { cacheControl: CACHED }, /cache_control/),
    loops && /claude/i.test(name) && option("compatible", { cache_control: CACHED }, /cache_control/),
    REASONING_SENT_BACK,
    ...(connection.kind === "anthropic" && !maxOutputTokens && !/claude/i.test(name) ? OUTPUT_LIMITS : []),
  ].filter((extra) => typeof extra === "object");
}

/** Asks with every extra, and again without one that is refused. A refused request costs nothing. */
export const withExtras =
  (model: Model): WrapStream =>
  async ({ model: sdk, params }) => {
    const extras = extrasFor(model, params);
    const refused = new Set<Extra>();
    const apply = (asked: Params, extra: Extra) =>
      (refused.has(extra) ? extra.remove : extra.add)?.(asked) ?? asked;
    for (;;) {
      try {
        return await sdk.doStream(extras.reduce(apply, params));
      } catch (error) {
        const said = isCallError(error) && [400, 422].includes(error.statusCode ?? 0) ? wordsOf(error) : "";
        const blamed = extras.findLast((extra) => !refused.has(extra) && extra.refusal.test(said));
        if (!blamed) throw error;
        refused.add(blamed);
      }
    }
  };
