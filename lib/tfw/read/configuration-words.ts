import { leadingIds, type IdReader } from "../ids";
import type { Block } from "../markdown/outline";
import { splitSettled } from "../settle";
import type { ConfigurationFact, Outcome } from "../types";
import { isPlainTitle, opposite, outcomesIn, settledOutcome, type Judgement } from "./outcome";
import { CONDITION, fold, NEGATION, TURN } from "./wording";

export const NOTES =
  /^(?:notes?|comments?|remarks?|description|summary|name|примечани|заметк|коммент|описание|название)/i;
export const OUTCOME =
  /^(?:viable|verdict|status|outcome|result|disposition|decision|fate|passes|keep|проходит|выжи\p{L}*|решение|surviv\w*|вердикт|статус|итог|результат|жизнеспособ\p{L}*|eliminated|rejected|ruled out|fails|исключена|отсеяна)\??$/iu;

/** One mention of a configuration. `settled` if a person has put the plain word before it. */
export type Mention = ConfigurationFact & { settled?: boolean };

/** The remark is the reason for an elimination, and otherwise a note. */
export function mention(id: string, line: number, judgement: Judgement, remark: string | null): Mention {
  const settled = settledOutcome(remark ?? "") !== undefined;
  const words = (settled ? splitSettled(remark ?? "").words : remark) || null;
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

/** A paragraph that names a configuration is about that one, and one that ends like this introduces the exceptions. */
const NAMES_ONE = /(?<!\p{L})[cск]\d/u;
const EXCEPTIONS = /(?:except|exceptions?|but|apart from|other than|кроме|за исключением)(?: \p{L}+){0,3}:$/u;

/**
 * What holds for a whole table or list, by its heading and by `lead`, the paragraph before it. Only a plain heading
 * that the paragraph leaves alone is sure: "None of these survives:" turns a list of survivors round, and any
 * other label, such as "The following fell:", may.
 */
export function outcomeOfGroup({ section }: Block, lead: string): Judgement | undefined {
  const title = section.heading?.text ?? "";
  const byTopic = OUTCOME_OF_TOPIC[section.topic ?? ""];
  if (section.topic === "space") return undefined;
  const sentence = fold(lead.split(". ").at(-1) ?? "");
  const said = NAMES_ONE.test(sentence) ? undefined : outcomesIn(sentence).at(-1);
  const outcome = said ?? (isPlainTitle(title) ? undefined : outcomesIn(title).at(-1)) ?? byTopic;
  if (!outcome) return undefined;
  if (EXCEPTIONS.test(sentence)) return { outcome: opposite(outcome), sure: false };
  const isDoubted = outcome !== byTopic || [NEGATION, CONDITION, TURN].some((sign) => sign.test(sentence));
  return { outcome, sure: isPlainTitle(title) && !isDoubted && (said !== undefined || !lead.endsWith(":")) };
}

/** "C1–C6 except C3" and "the C2 family" are not about exactly the ids that they open with. */
export const widensIds = (rest: string) =>
  /^\P{L}*(?:except|but|minus|excluding|without|or|and|like|family|families|variants?|based|style|type|кроме|или|без|семейство|варианты)(?!\p{L})/iu.test(
    rest,
  );

/** Where other things have ids too, a configuration's is like C1. */
export const readId: IdReader = (text) => {
  const [, letter, rest = ""] =
    /^(?:[Cc]onfig\w*|[Oo]ption|[Вв]ариант) (\p{Lu})(?![\p{L}\d-])(.*)/u.exec(text) ?? [];
  if (letter) return { ids: [letter], rest };
  const found = leadingIds(text.replace(/^(?:config|конфиг)\p{L}* [CС]?(?=\d)/iu, "C"));
  return /^[CК]\d/.test(found?.ids[0] ?? "") ? found : undefined;
};

export function configurationIds(text: string) {
  const [, letter, rest = ""] =
    /^(?:(?:config|option|вариант)\p{L}* )?(\p{Lu}|\d{1,3})($|[:.]? .*)/iu.exec(text) ?? [];
  return (
    readId(text) ??
    leadingIds(text) ??
    (letter && /^(?:$|[:.]| [-—(])/.test(rest)
      ? { ids: [/\d/.test(letter) ? `C${letter}` : letter], rest }
      : undefined)
  );
}
