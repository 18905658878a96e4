import type { FinishReason } from "ai";

/** Compatible servers have their own words for a limit: max_tokens, MAX_TOKENS, model_length, context_window… */
const AT_A_LIMIT = /length|max|limit|context|exceed|truncat|incomplete/i;

/** And for a reply that came to its end: eos, eos_token, end_turn, stop_sequence, COMPLETE… */
const AT_ITS_END = /^(stop|eos|end|complete|finish|done|normal)/i;

interface Finish {
  finishReason: FinishReason;
  rawFinishReason?: string;
}

/** Some servers say "stop" whatever happened, so a reply that used exactly the tokens allowed counts as cut off too. */
export function readFinish({ finishReason, rawFinishReason: raw = "" }: Finish, usedAllTokens: boolean) {
  const isOther = finishReason === "other";
  const truncated = finishReason === "length" || usedAllTokens || (isOther && AT_A_LIMIT.test(raw));
  return { truncated, unconfirmed: isOther && !truncated && !AT_ITS_END.test(raw) };
}
