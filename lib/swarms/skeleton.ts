/** A key or keyword without its case, spacing and punctuation, for comparing spellings. */
export const skeleton = (word: string) =>
  word
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "");
