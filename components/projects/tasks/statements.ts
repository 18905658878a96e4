/** Reads one statement from each line, without the bullet or number of a pasted list. */
export const statementsIn = (text: string) =>
  text
    .split("\n")
    .map((line) => line.replace(/^\s*([-*•]\s|\d+[.)]\s)?\s*(H\d+[.:)]\s)?/, "").trim())
    .filter(Boolean);
