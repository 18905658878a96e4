import { formatNumber } from "@/lib/core/text";
import { ModelError } from "@/lib/models/call/model-error";
import { countWords, estimateTokens } from "@/lib/swarms/compose/measure";

/** A count may fall short of the least that is expected by this share, and by these tokens, before it is an alarm. */
const TOLERANCE = 0.25;
const SLACK = 100;

const UNSPACED =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/gu;

/** Fewer than any tokenizer makes of the text: one for a word, or for four characters of a script without spaces. */
function leastTokens(text: string): number {
  const spaced = text.replace(UNSPACED, "");
  return Math.min(countWords(spaced), estimateTokens(spaced)) + (text.length - spaced.length) / 4;
}

interface Sent {
  texts: string[];
  /** If the call is the one before it and more: what that one had, in tokens, and the texts that are new. */
  grown?: { from: number; by: string[] };
}

/** Some servers drop what does not fit their window without a word, the task included. Their count gives it away. */
export function assertReadWhole(model: string, counted: number, { texts, grown }: Sent): void {
  const least = (texts: string[]) => texts.reduce((sum, text) => sum + leastTokens(text), 0);
  const expected = Math.max(least(texts), grown ? grown.from + least(grown.by) : 0);
  if (!counted || counted >= expected * (1 - TOLERANCE) - SLACK) return;
  throw new ModelError(
    `The server of ${model} counted ${formatNumber(counted)} tokens of a prompt that has at least ${formatNumber(Math.round(expected))}, ` +
      "so it dropped a part, perhaps the task. The reply was not used. Give the model a larger context window " +
      "on that server, enter its size in Settings → Models, and retry.",
  );
}
