import type { DocumentKind } from "@/lib/tfw/types";
import { GLOSSARY } from "@/lib/core/glossary";

export const KIND_NAMES: Record<DocumentKind, string> = {
  hl: GLOSSARY.hl.word,
  res: GLOSSARY.res.word,
  briefing: "Briefing",
  gather: "Gather",
  extract: "Extract",
  challenge: "Challenge",
  ts: GLOSSARY.ts.word,
  onb: GLOSSARY.onb.word,
  rf: GLOSSARY.rf.word,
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

export function languageOf(path: string) {
  if (/\.(md|markdown|mdx|mdc)$/i.test(path)) return "markdown";
  return /\.ya?ml$/i.test(path) ? "yaml" : "text";
}
