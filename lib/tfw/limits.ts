/** Past these, a document is kept but not read, or read in part, with a warning. docs/files.md states them. */
export const LIMITS = {
  characters: 2_000_000,
  lines: 50_000,
  lineCharacters: 20_000,
  yamlCharacters: 200_000,
  /** Of an answer or a decision. */
  answerCharacters: 20_000,
  nesting: 40,
  columns: 64,
  /** Hypotheses, records or configurations in one document. */
  entries: 2_000,
  /** Besides one for each guess. */
  warnings: 50,
} as const;
