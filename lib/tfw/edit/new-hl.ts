import { writeFraming, type Framing } from "../framing";
import { renderTable } from "../markdown/table";
import { asCell, asMarkdown } from "./text";

interface NewHl {
  key: string;
  title: string;
  author: string;
  /** As 2026-06-15. */
  date: string;
  /** Markdown. */
  vision?: string;
  hypotheses?: string[];
  /** With it, the HL has the framing's sections, and a vision only if there is one. */
  framing?: Omit<Framing, "hypotheses">;
}

export function newHl({ key, title, author, date, vision = "", hypotheses = [], framing }: NewHl): string {
  const rows = hypotheses.map((statement, index) => [`H${index + 1}`, asCell(statement), "open"]);
  const visionText = vision.trim().replace(/\r\n?/g, "\n");
  const blocks = [
    `# HL — ${key}: ${asMarkdown(title)}`,
    `> **Date**: ${date}\n> **Author**: ${asMarkdown(author)}\n> **Status**: 📝 HL_DRAFT`,
    (visionText || !framing) && "## 1. Vision",
    visionText,
    ...(framing
      ? [writeFraming({ ...framing, hypotheses })]
      : ["## 10. RESEARCH Case", "### Hypotheses", renderTable(["#", "Hypothesis", "Status"], rows)]),
  ];
  return `${blocks.filter(Boolean).join("\n\n")}\n`;
}
