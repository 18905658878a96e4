import { z } from "zod";

export const CITATION_RESULTS = [
  "found",
  "shortened",
  "unquoted",
  "altered",
  "missing",
  "no-source",
] as const;
export const citationResultSchema = z.enum(CITATION_RESULTS);
export type CitationResult = z.infer<typeof citationResultSchema>;

/** A result says whether the words are there, never whether they are true. */
export const RESULT_NAMES: Record<CitationResult, string> = {
  found: "Quote found",
  shortened: "Quote found, shortened",
  unquoted: "No quote",
  altered: "Quote altered",
  missing: "Quote not found",
  "no-source": "No such source",
};

export const isFound = (result: CitationResult) => result === "found" || result === "shortened";
export const hasFailed = (result: CitationResult) => !isFound(result) && result !== "unquoted";

export const quoteCheckSchema = z.object({
  result: citationResultSchema,
  page: z.int().optional(),
  range: z
    .object({ start: z.int(), end: z.int(), line: z.int() })
    .optional()
    .describe("Where the quoted words, or the nearest, stand in the source's document, front matter counted"),
  passage: z.string().optional().describe("Those words with the text around them, as Markdown"),
  highlight: z.object({ start: z.int(), end: z.int() }).optional().describe("Where they stand in `passage`"),
  nearest: z.string().optional().describe("What the source says in place of an altered quote"),
  omitted: z.array(z.string()).optional().describe("What each … of a shortened quote leaves out"),
});
export type QuoteCheck = z.infer<typeof quoteCheckSchema>;
