import { leadingIds, type IdReader, type LeadingIds } from "../ids";
import type { Block } from "../markdown/outline";
import { splitSettled } from "../settle";
import type { ConfigurationFact, Outcome } from "../types";
import { NAMES_A_CONFIGURATION, opposite, outcomesIn, settledOutcome, type Judgement } from "./outcome";
import { anyWord, CONDITION, fold, NEGATION } from "./wording";

/** One mention of a configuration. `settled` if a person has put the plain word before it. */
export type Mention = ConfigurationFact & { settled?: boolean };

/** The remark is the reason for an elimination, and otherwise a note. */
export function mention(id: string, line: number, judgement: Judgement, remark: string): Mention {
  const settled = settledOutcome(remark) !== undefined;
  const words = (settled ? splitSettled(remark).words : remark) || null;
  const [reason, notes] = judgement.outcome === "eliminated" ? [words, null] : [null, words];
  return { id, choices: [], ...judgement, cell: null, reason, notes, line, settled };
}

export const OUTCOME_OF_TOPIC: Record<string, Outcome> = {
  survivors: "survived",
  unexpected: "survived",
  eliminated: "eliminated",
};

export const isAboutConfigurations = (topic = "") =>
  topic in OUTCOME_OF_TOPIC || ["space", "consistency", "configurations"].includes(topic);

/** The closed list of headings and labels under which all is plainly a survivor, or plainly eliminated. */
const PLAIN_TITLE =
  /^\P{L}*(?:(?:final |unexpected )?survivors?|eliminations|(?:surviving|eliminated|rejected)(?: config(?:uration)?s?)?|(?:неожиданн\p{L}+ )?(?:выжившие|исключенные|отсеянные|отброшенные)(?: конфигурации)?|выжили)(?: ?\(.*)?:?$/u;
const OTHER_TIME = anyWord("before|previous\\p{L}*|earlier|iter\\p{L}*|so far|до|ранее|итераци\\p{L}");

export const isPlainTitle = (title: string) =>
  PLAIN_TITLE.test(fold(title)) && ![OTHER_TIME, CONDITION, NEGATION].some((sign) => sign.test(fold(title)));

const EXCEPTIONS = anyWord("except|exceptions?|but|apart from|other than|кроме|за исключением");

/**
 * What holds for a whole table or list, by its heading and by `lead`, the paragraph before it. Only a plain heading
 * that the paragraph leaves alone is sure: "None of these survives:" turns a list of survivors round, and any
 * other label, such as "The following fell:", may.
 */
export function outcomeOfGroup({ section: { topic, heading } }: Block, lead: string): Judgement | undefined {
  const [title, byTopic] = [heading?.text ?? "", OUTCOME_OF_TOPIC[topic ?? ""]];
  const sentence = fold(lead.split(". ").at(-1) ?? "");
  const said = NAMES_A_CONFIGURATION.test(sentence) ? undefined : outcomesIn(sentence).at(-1);
  const outcome = said ?? (isPlainTitle(title) ? undefined : outcomesIn(title).at(-1)) ?? byTopic;
  if (!outcome || topic === "space") return undefined;
  if (EXCEPTIONS.test(sentence))
    return { outcome: lead.endsWith(":") ? opposite(outcome) : outcome, sure: false };
  const isDoubted =
    outcome !== byTopic || [NEGATION, CONDITION, OTHER_TIME].some((sign) => sign.test(sentence));
  return { outcome, sure: isPlainTitle(title) && !isDoubted && (said !== undefined || !lead.endsWith(":")) };
}

/** "The C2 family" and "C1–C4 (C3 was cut)" are not about exactly the ids that they open with. */
export const isExact = ({ ids, rest }: LeadingIds) =>
  !/^(?:[ ,]*|-)\p{Ll}|famil|variants|семейств/u.test(rest) &&
  !(ids.length > 1 && NAMES_A_CONFIGURATION.test(rest));

/** Where other things have ids too, a configuration's is like C1, or "Option A". */
export const readId: IdReader = (text) => {
  const [, name, rest = ""] =
    /^(?:config\w*|option|конфиг\p{L}*|вариант) (\p{L}|C?\d+)(?![\p{L}\d-])(.*)/iu.exec(text) ?? [];
  if (name) return { ids: [Number(name) ? `C${name}` : name], rest };
  const found = leadingIds(text);
  return /^[CК]\d/.test(found?.ids[0] ?? "") ? found : undefined;
};

/** In a column of configurations, any id will do, and so will a letter or a number alone. */
export const configurationIds: IdReader = (text) =>
  readId(text) ??
  leadingIds(text) ??
  (/^(?:\p{Lu}|\d{1,3})(?:$|[:.]| [-—(])/u.test(text) ? readId(`Config ${text}`) : undefined);
