import { leadingIds, type IdReader } from "../ids";
import type { RecordFact, RecordKind } from "../types";

/** Each kind's usual id prefix, and the header of the column with its text. */
export const KINDS = {
  decision: { prefix: "D", text: /^(?:decision|choice|решени|выбор)/i },
  question: { prefix: "Q", text: /^(?:(?:open )?question|вопрос)/i },
  fact: { prefix: "FC", text: /^(?:candidate|fact|кандидат|факт)/i },
  insight: { prefix: "SS", text: /^(?:insight|signal|инсайт|наблюдение)/i },
  update: {
    prefix: "",
    text: /^(?:what to|(?:proposed )?(?:change|update)|recommendation|что |изменени|рекомендаци)/i,
  },
  thread: { prefix: "", text: /^(?:thread|нить|тема|направление|тред)/i },
};
export type Kind = keyof typeof KINDS;
export const ALL_KINDS = Object.keys(KINDS) as Kind[];

export const NOTHING =
  /^(?:no|none|n\/a|нет|отсутству\p{L}*)(?: (?:new|open|strategic|fact|hl|amendment|updates?|decisions?|новых|открытых).*|\.?| [-–—].*)$/iu;

/** A heading over decisions that an earlier iteration took. */
export const CARRIED_OVER =
  /^\P{L}*(?:decisions |решения )?(?:carried|from (?:iter|prev|earlier)|из (?:предыд|прошл|итерац)|(?:inherited|prior|previous|earlier|унаслед|предыд|прошл)\p{L}*(?:$| \(| from| decisions| iter| решени| итерац| из ))/iu;

/** A record has one id, so "D2-3" is no range. */
export const readId: IdReader = (text) => {
  const [, id, rest = ""] = /^(\p{Lu}\p{L}{0,3}\d+[-_.]\p{Lu}{0,2}\d+)(.*)/u.exec(text) ?? [];
  return id ? { ids: [id], rest } : leadingIds(text);
};

export const prefixOf = (id = "") => id.replace(/\d.*/, "");

const UNSTATED = { detail: null, status: null, category: null, source: null, confidence: null, focus: null };

export function record(kind: RecordKind, id: string, text: string, line: number): RecordFact {
  return { kind, id, text, line, ...UNSTATED };
}
