/** PostgreSQL stores neither a NUL nor half of a character, and a model or a web page may send both. */
export const storable = (text: string) => text.replace(/[\0\p{Surrogate}]/gu, "\uFFFD");

export const storableJson = (value: unknown) =>
  JSON.stringify(value, (_, field: unknown) => (typeof field === "string" ? storable(field) : field));
