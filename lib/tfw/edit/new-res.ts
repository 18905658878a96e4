import { renderTable } from "../markdown/table";
import type { RecommendationFact } from "../types";
import { asCell, asMarkdown } from "./text";

interface NewRes {
  key: string;
  title: string;
  iteration: number;
  author: string;
  /** As 2026-06-15. */
  date: string;
  verdicts: { id: string; statement: string; earlier: string; label: string; evidence: string }[];
  conclusion: string;
  recommendation: RecommendationFact["outcome"];
}

const RECOMMENDATIONS = { sufficient: "SUFFICIENT", "more-needed": "MORE NEEDED", blocked: "BLOCKED" };

/** Words that stay a paragraph, and do not turn into a heading, a list or a table. */
const asParagraph = (words: string) =>
  asCell(words)
    .replace(/^[#>+=`~-]/, "\\$&")
    .replace(/^(\d+)([.)] )/, "$1\\$2");

/** The RES of an iteration that a person records. */
export function newRes({ key, title, iteration, author, date, verdicts, ...ending }: NewRes): string {
  const rows = verdicts.map(({ id, statement, earlier, label, evidence }) =>
    [id, statement, earlier, label, evidence].map(asCell),
  );
  const paragraphs = ending.conclusion.split(/\n\s*\n/).map(asParagraph);
  const blocks = [
    `# RES — ${key}: ${asMarkdown(title)}`,
    `> **Date**: ${date}\n> **Author**: ${asMarkdown(author)}\n> **Iteration**: ${iteration}`,
    ...(rows.length
      ? ["## Hypotheses", renderTable(["#", "Hypothesis", "HL Status", "RES Status", "Evidence"], rows)]
      : []),
    "## Recommendation",
    `- [x] **${RECOMMENDATIONS[ending.recommendation]}**`,
    "## Conclusion",
    ...paragraphs,
  ];
  return `${blocks.filter(Boolean).join("\n\n")}\n`;
}
