import { leadingIds, type IdReader } from "../ids";
import type { ConfigurationFact } from "../types";

export const NOTES =
  /^(?:notes?|comments?|remarks?|description|summary|name|примечани|заметк|коммент|описание|название)/i;
export const OUTCOME =
  /^(?:viable|verdict|status|outcome|result|disposition|decision|passes|keep|проходит|выжи\p{L}*|решение|surviv\w*|вердикт|статус|итог|результат|жизнеспособ\p{L}*)\??$/iu;

type Outcome = ConfigurationFact["outcome"];

const FELL =
  /(?<!not |не )(?:eliminat(?:ed|ion)|reject(?:ed)?\b|killed|dropped|discarded|ruled out|fails?\b|failed|отсе[яи]|исключен|выбы|отклон[её]н|отброш|отвергн|отпа[дл])|not (?:surviv|viable)|не выжи|[❌✗]|^(?:no|нет)(?!\p{L})/iu;
const STANDS = /surviv|выжи|[✅✓]|^(?:yes|да|viable|pass(?:es|ed)?|kept|keep|retain(?:ed)?)(?!\p{L})/iu;

/** The outcome that a text names first: "survives, as C2 was eliminated" survives. */
export function outcomeIn(text: string): Outcome | undefined {
  const [fell, stands] = [text.search(FELL), text.search(STANDS)];
  if (fell < 0) return stands < 0 ? undefined : "survived";
  // A word outranks the emoji before it.
  return stands < 0 || fell <= stands + 3 ? "eliminated" : "survived";
}

/** In a name or a note, only an opening "eliminated" is a verdict. */
export const opensWithFall = (text: string) =>
  /^\P{L}*(?:[❌✗]|eliminated|rejected|исключен|отсеян|отброшен|отклон[её]н)/iu.test(text);

export const OUTCOME_OF_TOPIC: Record<string, Outcome> = {
  survivors: "survived",
  unexpected: "survived",
  eliminated: "eliminated",
};

export const isAboutConfigurations = (topic = "") =>
  topic in OUTCOME_OF_TOPIC || ["space", "consistency", "configurations"].includes(topic);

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
