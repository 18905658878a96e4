import { isCallError, wordsOf } from "./explain-failure";
import { refusals } from "./refusals";
import type { CallParams as Params, LanguageModel } from "./sdk-types";
import type { Model } from "./types";

type Options = NonNullable<Params["providerOptions"]>[string];
type Said = Extract<Params["prompt"][number], { role: "assistant" }>;

/** A part of a request that most servers take or need, and that some servers, models or accounts refuse. */
interface Extra {
  name: string;
  /** Words by which a refusal is known to be about it. */
  refusal: RegExp;
  /** Adds it, unless the request holds it already. */
  add?(params: Params): Params;
  /** Changes the request once it has been refused. */
  instead?(params: Params): Params;
}

const withOptions = ({ providerOptions: all, ...params }: Params, provider: string, options: Options) => ({
  ...params,
  providerOptions: { ...all, [provider]: { ...all?.[provider], ...options } },
});

const option = (provider: string, options: Options, refusal: RegExp): Extra => ({
  name: JSON.stringify([provider, options]),
  refusal,
  add: (params) => withOptions(params, provider, options),
});

const SUMMARIZED = { type: "adaptive", display: "summarized" };
const CACHED = { type: "ephemeral" };

const inEachReply = (change: (message: Said) => Said) => (params: Params) => ({
  ...params,
  prompt: params.prompt.map((message) => (message.role === "assistant" ? change(message) : message)),
});

/** The fields in which a compatible server gets its own reasoning back: see `ChatReasoning`. */
const REASONING_SENT_BACK: Extra = {
  name: "reasoning sent back",
  refusal:
    /reasoning(?:_content|_details)?\b.{0,80}(?:unsupported|not (?:supported|permitted|allowed))|(?:unknown|unrecognized|unsupported|extra).{0,80}\breasoning|bound to a different conversation/is,
  instead: inEachReply((message) => ({ ...message, providerOptions: undefined })),
};

/** DeepSeek and Kimi want reasoning with every earlier reply, also with one that another model wrote. */
const REPLY_WITHOUT_REASONING: Extra = {
  name: "reply without reasoning",
  refusal: /reasoning_content.{0,80}(?:passed back|missing)|missing.{0,20}reasoning_content/is,
  instead: inEachReply((message) => {
    const fields = message.providerOptions?.openaiCompatible;
    const openaiCompatible = { ...fields, reasoning_content: fields?.reasoning_content || " " };
    return { ...message, providerOptions: { openaiCompatible } };
  }),
};

/** Gemini wants a signature on each step's first tool call. Google documents this one for another model's calls. */
const UNSIGNED_CALL: Extra = {
  name: "unsigned call",
  refusal: /missing.{0,20}thought.?signature/i,
  instead: inEachReply((message) => {
    const first = message.content.find(({ type }) => type === "tool-call");
    const google = {
      thoughtSignature: "skip_thought_signature_validator",
      ...first?.providerOptions?.google,
    };
    const content = message.content.map((part) =>
      part === first ? { ...part, providerOptions: { google } } : part,
    );
    return { ...message, content };
  }),
};

/** OpenAI's reasoning models have another name for the limit, also behind a gateway. */
const NAME_OF_LIMIT: Extra = {
  name: "max_tokens",
  refusal: /use .?max_completion_tokens/i,
  instead: ({ maxOutputTokens, ...params }) =>
    withOptions(params, "compatible", { max_completion_tokens: maxOutputTokens }),
};

/** For a model whose own limit is not known, the one that is asked for may be too high. Then these are tried. */
const LOWER_LIMITS = [4096, 8192, 16_384].map((tokens) => ({
  tokens,
  name: `more than ${tokens} tokens`,
  // A full context window is no reason to cut the reply: the caller drops tool results instead.
  refusal: /^(?!.*context).*(?:max_?(?:output_?|completion_?)?tokens|maximum tokens)/is,
  instead: (params: Params) => ({
    ...params,
    maxOutputTokens: Math.min(tokens, params.maxOutputTokens ?? tokens),
  }),
}));

/** Anthropic's format demands a limit. For any model but Claude the SDK would ask for 4,096, which cuts a long file off. */
const DEMANDED_LIMIT = 32_768;

/** An option is read only by the provider that it names, so most need no condition. Of two that a refusal fits, the later is blamed. */
function extrasFor({ connection, name }: Model, { tools, maxOutputTokens = 0 }: Params): Extra[] {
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
    ...LOWER_LIMITS.filter(({ tokens }) => tokens < maxOutputTokens),
    ...(connection.kind === "compatible" ? [REPLY_WITHOUT_REASONING, UNSIGNED_CALL, NAME_OF_LIMIT] : []),
  ].filter((extra) => typeof extra === "object");
}

/** A refusal with these words is about this one request, and says nothing of the next. */
const OF_THIS_REQUEST = /prompt|input(?:s`| tokens| length)|conversation/i;

/** Asks with every extra, and again without one that is refused. A refused request costs nothing. */
export async function streamWithExtras(model: Model, sdk: LanguageModel, given: Params) {
  const { connection, name } = model;
  const needsLimit = connection.kind === "anthropic" && !given.maxOutputTokens && !/claude/i.test(name);
  const params = needsLimit ? { ...given, maxOutputTokens: DEMANDED_LIMIT } : given;
  const extras = extrasFor(model, params);
  const keyOf = (extra: Extra) => `${connection.id} ${connection.baseUrl} ${name} ${extra.name}`;
  const refused = new Set(extras.filter((extra) => refusals.has(keyOf(extra))));
  const lasting: Extra[] = [];
  const apply = (asked: Params, extra: Extra) =>
    (refused.has(extra) ? extra.instead : extra.add)?.(asked) ?? asked;
  for (;;) {
    try {
      const { stream } = await sdk.doStream(extras.reduce(apply, params));
      // Only now is it certain that the blame was right.
      for (const extra of lasting) refusals.set(keyOf(extra), true);
      return stream;
    } catch (error) {
      const said = isCallError(error) && [400, 422].includes(error.statusCode ?? 0) ? wordsOf(error) : "";
      const blamed = extras.findLast((extra) => !refused.has(extra) && extra.refusal.test(said));
      if (!blamed) throw error;
      refused.add(blamed);
      if (!OF_THIS_REQUEST.test(said)) lasting.push(blamed);
    }
  }
}
