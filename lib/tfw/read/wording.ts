/*
 * What makes a wording plain, for verdicts and outcomes alike: it opens with a listed word or is a lone emoji, and
 * whatever follows is of a kind known to leave that word standing. No list could hold every way to take a word back,
 * so anything else is a guess.
 */

/** Matches any of these alternatives as whole words, in any alphabet. Line breaks in the list are ignored. */
export const anyWord = (alternatives: string, flags = "u") =>
  new RegExp(`(?<!\\p{L})(?:${alternatives.replace(/\n\s*/g, "")})(?!\\p{L})`, flags);

/** A wording in the one spelling that the lists of words use. */
export const fold = (wording: string) =>
  wording
    .toLowerCase()
    .replaceAll(":white_check_mark:", "✅")
    .replaceAll(":x:", "❌")
    .replace(/[⇒➜➔➡⟶]|[-=]{1,3}>/g, "→")
    .replaceAll("\ufe0f", "")
    .replaceAll("’", "'")
    .replaceAll("_", " ")
    .replaceAll("ё", "е")
    .trim();

export const NEGATION = anyWord(
  `no|not|never|none|nobody|nothing|neither|nor|cannot|\\p{L}+n't|не|нет|ни|никем|ничем|нельзя`,
);

export const CONDITION = anyWord(
  "if|unless|when|except|provided|only|conditional|provisional|условно|если|когда|кроме|только|лишь",
);

/** The plain ways to say `meaning`. `mayFollow` matches what may follow them, besides references. */
export function term<const Meaning>(meaning: Meaning, words: string, emoji: string, mayFollow?: RegExp) {
  return { meaning, words: anyWord(`^(?:${words})`), emoji, mayFollow };
}

/** `[S2: "…"]`, "see G2", "in iteration 1". Ids of hypotheses are left, since "confirmed — H0" says more. */
const REFERENCE = anyWord(
  String.raw`\[(?:[^[\]"“/]+/)?s\d+(?:: ?["“][^[\]]*["”])?\]|(?:(?:see|per|by|in|and|см\.?|по|в|и) )?
  (?:(?:res )?(?:iter(?:ation)?|итераци\p{L}) ?|res ?|[gecds]|fc|§ ?)\d+[a-z]?`,
  "gu",
);
const MARKS_AROUND = /^[\s.,;:!()/+—–-]+|[\s.,;:!()/+—–-]+$/g;
/** Without a mark or a preposition after it, the word is part of a phrase: "partial index", "testing showed". */
const RUNS_ON = /^(?:-| (?!(?:by|to|into|until|for|до|на|для) |\p{L}+ми$))\p{L}/u;

/** What a folded wording plainly means, and the tail that follows its first word. */
export function plainOpening<Meaning>(text: string, terms: ReturnType<typeof term<Meaning>>[]) {
  if (text.includes("?") || text.length > 1000) return undefined;
  const words = text.replace(/^\p{So}[\p{So}\s]*(?:[—–-] )?/u, "");
  const worded = terms.find((term) => term.words.test(words));
  const term = worded ?? terms.find(({ emoji }) => [...emoji].some((mark) => text.startsWith(mark)));
  const rest = (worded ? words.replace(worded.words, "") : text).replace(REFERENCE, "");
  // Any emoji but the term's own may be a reservation.
  const tail = [...rest]
    .filter((mark) => !term?.emoji.includes(mark))
    .join("")
    .replace(MARKS_AROUND, "");
  const isHarmless = !tail || (worded?.mayFollow?.test(tail) && !RUNS_ON.test(rest));
  return term && isHarmless ? { meaning: term.meaning, tail } : undefined;
}

/** True for a tick or a yes, false for a cross or a no. */
export function answerIn(wording: string) {
  const [, yes, no] = /^(?:([✅🟢✔✓]$|x$|yes\b|да(?!\p{L}))|([❌🔴✗✘]$|no\b|нет))/u.exec(fold(wording)) ?? [];
  return (yes ?? no) ? Boolean(yes) : undefined;
}
