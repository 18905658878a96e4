/** What is left of a key or a keyword once case, spacing and punctuation are set aside. */
export const skeleton = (word: string) =>
  word
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "");
