import { randomUUID } from "node:crypto";
import { formatNumber } from "@/lib/core/text";
import type { ModelRequest } from "@/lib/models/call/call-model";
import { ModelError } from "@/lib/models/call/model-error";
import { countWords, estimateTokens } from "@/lib/swarms/compose/measure";

/** A count may fall short of the least that is expected by this share, and by these tokens, before it is an alarm. */
const TOLERANCE = 0.25;
const SLACK = 100;
/** The lowest limit that every provider takes. */
const FEWEST_OUTPUT = 16;

const UNSPACED =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/gu;

/** Fewer than any tokenizer makes of the text: one for a word, or for four characters of a script without spaces. */
function leastTokens(text: string): number {
  const spaced = text.replace(UNSPACED, "");
  return Math.min(countWords(spaced), estimateTokens(spaced)) + (text.length - spaced.length) / 4;
}

export interface Sent {
  texts: string[];
  /** If the call is the one before it and more: what that one had, in tokens, and the texts that are new. */
  grown?: { from: number; by: string[] };
}

/** Some servers drop what does not fit their window without a word, the task included. Their count gives it away. */
export const isReadWhole = (counted: number, sent: Sent) =>
  !counted || counted >= leastSent(sent) * (1 - TOLERANCE) - SLACK;

function leastSent({ texts, grown }: Sent): number {
  const least = (texts: string[]) => texts.reduce((sum, text) => sum + leastTokens(text), 0);
  return Math.max(least(texts), grown ? grown.from + least(grown.by) : 0);
}

/**
 * The same request, to be counted and not answered. Some servers leave out of their count what they had in their
 * cache, and no cache holds a prompt that starts with a random word.
 */
export const uncached = (request: ModelRequest): ModelRequest => ({
  ...request,
  system: `${randomUUID()}\n${request.system}`,
  maxOutput: FEWEST_OUTPUT,
});

export const droppedPart = (model: string, counted: number, sent: Sent) =>
  new ModelError(
    `The server of ${model} counted ${formatNumber(counted)} tokens of a prompt that has at least ${formatNumber(Math.round(leastSent(sent)))}, ` +
      "so it dropped a part, perhaps the task. The reply was not used. Give the model a larger context window " +
      "on that server, enter its size in Settings → Models, and retry.",
  );
