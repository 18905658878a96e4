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
}

export function newHl({ key, title, author, date, vision = "", hypotheses = [] }: NewHl): string {
  const rows = hypotheses.map((statement, index) => [`H${index + 1}`, asCell(statement), "open"]);
  const blocks = [
    `# HL — ${key}: ${asMarkdown(title)}`,
    `> **Date**: ${date}\n> **Author**: ${asMarkdown(author)}\n> **Status**: 📝 HL_DRAFT`,
    "## 1. Vision",
    vision.trim().replace(/\r\n?/g, "\n"),
    "## 10. RESEARCH Case",
    "### Hypotheses",
    renderTable(["#", "Hypothesis", "Status"], rows),
  ];
  return `${blocks.filter(Boolean).join("\n\n")}\n`;
}
