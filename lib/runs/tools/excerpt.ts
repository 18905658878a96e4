import { z } from "zod";

const EXCERPT_CHARACTERS = 30_000;

export const offset = z.int().min(0).optional().describe("The character to go on from, if the text was long");

/** As much of a text as one tool result holds. It says so when there is more. */
export function excerpt(text: string, from = 0, room = EXCERPT_CHARACTERS): string {
  const to = from + room;
  const part = text.slice(from, to).replace(/\p{Surrogate}/gu, "");
  if (to < text.length) return `${part}\n\n[Shown up to character ${to} of ${text.length}.]`;
  return part || "[There is no text here.]";
}
