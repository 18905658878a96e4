import type { DocumentKind } from "@/lib/tfw/types";

export const KIND_NAMES: Record<DocumentKind, string> = {
  hl: "HL",
  res: "RES",
  briefing: "Briefing",
  gather: "Gather",
  extract: "Extract",
  challenge: "Challenge",
  ts: "TS",
  onb: "ONB",
  rf: "RF",
  review: "Review",
  "review-stage": "Review stage",
  status: "Status",
  journal: "Journal",
  iterations: "Plan",
  config: "Configuration",
  board: "Task Board",
  source: "Source",
  gone: "Passages gone",
  answer: "Answer",
  decision: "Decision",
  accepted: "Accepted facts",
  other: "Other",
};

export const HL_MEANING = "The high-level document, which frames the task and lists its hypotheses";

export function languageOf(path: string) {
  if (/\.(md|markdown|mdx|mdc)$/i.test(path)) return "markdown";
  return /\.ya?ml$/i.test(path) ? "yaml" : "text";
}
