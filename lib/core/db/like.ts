/** Prisma's `contains` and `startsWith` pass `%` and `_` on to LIKE as wildcards. */
export const escapeLike = (text: string) => text.replace(/[\\%_]/g, "\\$&");

/** A filter for each word of a search, which finds the word anywhere in a text and in any case. */
export const wordFilters = (search = "") =>
  (search.match(/\S+/g) ?? []).map((word) => ({ contains: escapeLike(word), mode: "insensitive" }) as const);
