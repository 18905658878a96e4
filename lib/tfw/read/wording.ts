/*
 * What makes a wording plain, for verdicts and outcomes alike: it opens with a listed word or is a lone emoji, and
 * whatever follows is set off as an explanation and takes nothing back. A wording that fails any step is a guess.
 */

/** Matches any of these alternatives as whole words, in any alphabet. Line breaks in the list are ignored. */
export const anyWord = (alternatives: string, flags = "u") =>
  new RegExp(`(?<!\\p{L})(?:${alternatives.replace(/\n\s*/g, "")})(?!\\p{L})`, flags);

/** A wording in the one spelling that the lists of words use. */
export const fold = (wording: string) =>
  wording
    .toLowerCase()
    .replace(/:(?:white|heavy)_check_mark:/g, "✅")
    .replace(/[⇒➜➔➡⟶]|[-=]{1,3}>/g, "→")
    .replaceAll(":x:", "❌")
    .replaceAll("\ufe0f", "")
    .replaceAll("’", "'")
    .replaceAll("_", " ")
    .replaceAll("ё", "е")
    .trim();

/** The plain ways to say `meaning`. `leadsOn` lists the words that may follow without a dash: "deferred to". */
export function term<const Meaning>(meaning: Meaning, words: string, emoji = "", leadsOn?: RegExp) {
  return { meaning, words: anyWord(words), emoji, leadsOn };
}
type Term<Meaning> = ReturnType<typeof term<Meaning>>;

const CITATION = /\[[^[\]"“]{1,40}(?:["“][^[\]]*)?\d*["”\d]\]/gu;
const REFERENCE = anyWord(
  String.raw`(?:(?:see|per|by|см\.?|по) )?(?:(?:(?:in|в) )?(?:iter(?:ation)?|res|итераци\p{L}) ?|[a-z]{1,2}|§ ?)\d+[a-z]?`,
  "gu",
);
const SET_OFF = /^(?:[\s\p{So}]*(?:[—–:.!(]|- )|\s(?=because ))[^\p{L}\d]*/u;
/** "(the read path)", like "— Linux", is too short to explain, and more likely names a scope. */
const LABEL = /^\s*\((?!see |no |high confidence)[^\s\d]+(?: [^\s\d]+){0,3}\)/u;

/** The term that a folded wording opens with, and its explanation without references, if it runs on in no other way. */
export function plainOpening<Meaning>(text: string, terms: Term<Meaning>[]) {
  const words = text.replace(/^\p{So}[\p{So}\s]*(?:[—–-] )?/u, "");
  const [worded] = terms
    .flatMap((term) => {
      const match = term.words.exec(words);
      return match?.index === 0 ? { term, rest: words.slice(match[0].length) } : [];
    })
    .sort((a, b) => a.rest.length - b.rest.length);
  const [first = ""] = text;
  const term = worded?.term ?? terms.find(({ emoji }) => first && emoji.includes(first));
  if (!term || text.includes("?")) return undefined;
  const rest = (worded?.rest ?? text.slice(first.length)).replace(CITATION, "").replace(REFERENCE, "");
  const { meaning } = term;
  const isBare = !(worded ? /[\p{L}\p{N}~≈*†[]/u : /[\p{L}\p{N}\p{So}~≈*†]/u).test(rest);
  if (isBare) return { meaning, explanation: "", isLabel: false };
  if (!worded || !(SET_OFF.test(rest) || term.leadsOn?.test(rest))) return undefined;
  const explanation = rest.replace(SET_OFF, "").trim();
  return { meaning, explanation, isLabel: LABEL.test(rest) || /^[^\s\d]+$/u.test(explanation) };
}

/** Words that turn against what came before, or put it in the past. */
export const TURN =
  anyWord(`but|however|(?:al)?though|yet|whereas|while|despite|instead|actually|in fact|then|later|now
  |since then|no longer|until|previously|formerly|initially|originally|at first|revers(?:ed|al)|retracted|revoked|reinstated
  |after all|re-?run|revived|restored|но|однако|хотя|зато|а|затем|потом|позже|теперь|ранее|сначала|изначально|на самом деле|пересмотр\\p{L}*`);

export const CONDITION =
  anyWord(`if|unless|when(?:ever)?|where|except\\p{L}*|excluding|apart|aside|provided|assum\\p{L}*
  |subject to|(?:as|so) long as|depend(?:s|ing)|only(?! \\d)|solely|alone|limited|at least|otherwise|without a test|not (?:for|in|on|at)
  |если|когда|кроме|исключением|услови\\p{L}*|только|лишь|не для`);

const HEDGE =
  anyWord(`may(?:be)?|might|could|would|should|will|perhaps|probabl[ey]|possibl[ey]|(?:un)?likely|seem\\p{L}*
  |appear\\p{L}*|(?:appar|alleg|report|suppos|presum|argu)\\p{L}*ly|some(?:times|what)?|half|so far|sort of|kind of|barely
  |hardly|tentativ\\p{L}*|preliminar\\p{L}*|weak\\p{L}*|anecdot\\p{L}*|doubt\\p{L}*|disputed?|contested|flawed|mistake\\p{L}*
  |theor\\p{L}*|principle|on paper|low confidence|expect\\p{L}*|guess|think|believe|hope\\p{L}*|re-?(?:check|test)|more or less
  |(?:strong|strict|narrow) (?:form|version|sense)|возможно|вероятно|похоже|вроде|видимо|якобы|кажется|скорее|может|бы|пока
  |иногда|некотор\\p{L}*|предварительн\\p{L}*|слаб\\p{L}*|косвенн\\p{L}*|теор\\p{L}*|сомн\\p{L}*|спорн\\p{L}*|ошибк\\p{L}*`);

export const NEGATION = anyWord(
  `no|not|never|none|nobody|nothing|neither|nor|cannot|\\p{L}+n't|не|нет|ни|никем|ничем|нельзя`,
);

/** An explanation that starts like this names where the verdict holds, rather than why. */
const SCOPE =
  anyWord(`^(?:for|in|on|at|as|to|up|with(?:in|out)?|under|above|below|over|from|among|once|after|before|just
  |not|(?!only)\\p{L}+ly|для|в|на|при|с|до|от|после|без|не)`);
const FRACTION = /(?<![\d.])(\d+) ?(?:of|out of|из|\/) ?(?!\1\b)\d/;

const LIMITS_A_YES =
  /;.*\p{L}|\b(?:only|fail|most\b|one\b|single|opposite|reverse|contrary)|обратн|наоборот|^(?!by |see |high confidence)\p{L}+ \p{L}+[^\p{L}.]*$/u;

/** Whether an explanation may limit or reverse a no: refuted, eliminated. */
export const weakensNo = (explanation: string) =>
  [TURN, CONDITION, HEDGE, SCOPE, FRACTION, /→/].some((sign) => sign.test(explanation));

/** Whether an explanation may limit a yes: as for a no, and also by a negation, a second clause or a possible scope. */
export const weakensYes = (explanation: string) =>
  weakensNo(explanation) || NEGATION.test(explanation) || LIMITS_A_YES.test(explanation);
