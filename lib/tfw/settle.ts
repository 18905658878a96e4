import type { HypothesisStatus, Outcome } from "./types";

/** The reader takes the plain word before this mark as final, and does not weigh what follows it. */
const MARK = " — the author wrote:";

export type Settlement = Exclude<HypothesisStatus, "unknown"> | Exclude<Outcome, "open">;

/** A settled wording in its two parts. Any other wording is all the author's. */
export function splitSettled(wording: string): { plain?: string; words: string } {
  const at = wording.indexOf(MARK);
  return at < 0
    ? { words: wording }
    : { plain: wording.slice(0, at), words: wording.slice(at + MARK.length).trim() };
}

/** Any plain wording, followed by words that the reader will not weigh. */
export const joinSettled = (plain: string, words: string) => (words ? `${plain}${MARK} ${words}` : plain);

/**
 * What a cell says once a person has settled its guess. It reads back as sure, whatever the author's words are.
 * Those stay as they are given, in Markdown or as plain text. Settling again replaces the plain word.
 */
export function settledWording(plain: Settlement, wording: string): string {
  const earlier = splitSettled(wording);
  return joinSettled(plain, /^[a-z]+$/.test(earlier.plain ?? "") ? earlier.words : wording.trim());
}
