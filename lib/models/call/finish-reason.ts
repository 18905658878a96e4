import { LimitReached, ModelError } from "./model-error";
import type { PartOf } from "./sdk-types";

/** Compatible servers have their own words for a limit: max_tokens, MAX_TOKENS, model_length, context_window… */
const AT_A_LIMIT = /length|max|limit|context|exceed|truncat|incomplete/i;

/** And for a reply that came to its end: eos, eos_token, end_turn, stop_sequence, COMPLETE… */
const AT_ITS_END = /^(stop|eos|end|complete|finish|done|normal)/i;

const BOTCHED_CALL = /malformed_(?:function|tool)|unexpected_tool_call/i;
const BROKEN = /error|fail|malformed|insufficient/i;
const MAX_EXPLANATION = 500;

export type Finish = Pick<PartOf<"finish">, "finishReason" | "providerMetadata">;

/** Some servers say "stop" whatever happened, so a reply that used exactly the tokens allowed counts as cut off too. */
export function readFinish({ finishReason }: Finish, usedAllTokens: boolean) {
  const { unified: reason, raw = "" } = finishReason;
  const isOther = reason === "other" || raw === "pause_turn";
  const truncated = reason === "length" || usedAllTokens || (isOther && AT_A_LIMIT.test(raw));
  return { truncated, unconfirmed: isOther && !truncated && !AT_ITS_END.test(raw) };
}

/** Throws if the reply ended in a way that makes its `text` unusable. */
export function assertFinished(provider: string, finish: Finish, text: string): void {
  const { unified: reason, raw = "" } = finish.finishReason;
  const explained = (message: string, explanation = explanationIn(finish)) =>
    `${message} ${explanation.slice(0, MAX_EXPLANATION)}`.trim();
  // OpenAI's formats end a refusal like any reply, and its words are the text.
  if (reason === "content-filter" && (!raw || raw === "stop"))
    throw new LimitReached(explained(`The model of ${provider} refused.`, text));
  if (reason === "content-filter")
    throw new LimitReached(explained(`${provider} withheld the reply (${raw}).`));
  if (BOTCHED_CALL.test(raw))
    throw new ModelError(
      explained(`The model made a tool call that ${provider} could not use (${raw}).`),
      {},
    );
  if (BROKEN.test(raw)) throw new ModelError(explained(`${provider} broke off the reply (${raw}).`), {});
  if (reason === "error" || (reason === "other" && !raw))
    throw new ModelError(`The stream from ${provider} ended before the reply did.`, {});
}

function explanationIn({ providerMetadata = {} }: Finish): string {
  const all = Object.values(providerMetadata) as {
    stopDetails?: { explanation?: string };
    finishMessage?: string;
  }[];
  return (
    all.map(({ stopDetails, finishMessage }) => stopDetails?.explanation ?? finishMessage).find(Boolean) ?? ""
  );
}
