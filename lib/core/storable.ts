/** PostgreSQL stores neither a NUL nor half of a character, and a model or a web page may send both. */
export const storable = (text: string) => text.replace(/[\0\p{Surrogate}]/gu, "\uFFFD");

/** How JSON writes both. Most values have neither, and a replacer makes writing them several times slower. */
const MAY_BE_UNSTORABLE = /\\u(?:0000|d[89a-f])/;

export function storableJson(value: unknown): string {
  const json = JSON.stringify(value);
  if (!MAY_BE_UNSTORABLE.test(json)) return json;
  return JSON.stringify(value, (_, field: unknown) => (typeof field === "string" ? storable(field) : field));
}
