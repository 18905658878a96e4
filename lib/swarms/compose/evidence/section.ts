import { oneLine } from "@/lib/core/text";
import { paragraphs } from "@/lib/tfw/markdown/write";
import { estimateTokens } from "../measure";
import type { ContextItem, Message } from "../types";

/** A part of the task message that is cut to a budget. */
export interface Section {
  title: string;
  /** What the agent is told of the entries. */
  lead: string;
  entries: string[];
  /** What had no room, as a sentence. */
  leftOut?: string;
}

/** Of candidates in order of importance, those that fit. One that is too long does not keep out the ones after it. */
export function fitting<Candidate extends { entry: string }>(candidates: Candidate[], tokens: number) {
  const kept: Candidate[] = [];
  const dropped: Candidate[] = [];
  let left = tokens;
  for (const candidate of candidates) {
    const cost = estimateTokens(candidate.entry);
    (cost <= left ? kept : dropped).push(candidate);
    if (cost <= left) left -= cost;
  }
  return { kept, dropped };
}

/** A source's or a model's words on a line of ours: one line, in quotation marks that they cannot close. */
export function inMarks(words: string, most: number): string {
  const line = oneLine(words);
  return JSON.stringify(line.length > most ? `${line.slice(0, most).replace(/\p{Cs}$/u, "")}…` : line);
}

const MOST_NAMED = 20;

export function someOf(names: string[]): string {
  const all = [...new Set(names)];
  const more = all.length - MOST_NAMED;
  return all.slice(0, MOST_NAMED).join(", ") + (more > 0 ? ` and ${more} more` : "");
}

/** A section as the agent gets it, and as the Context pane lists it. What the conversation holds is not sent again. */
export function presentSection({ title, lead, entries, leftOut }: Section, history: Message[]) {
  const fresh = entries.filter((entry) => !history.some(({ content }) => content.includes(entry)));
  const isRepeat = fresh.length === 0 && entries.length > 0;
  const text = paragraphs(
    lead,
    ...fresh,
    fresh.length < entries.length &&
      (isRepeat ? "As earlier in this conversation." : "The others are as earlier in this conversation."),
    leftOut,
  );
  const items: ContextItem[] = [
    { kind: "evidence", source: title, status: isRepeat ? "earlier" : "included", text, size: text.length },
  ];
  if (leftOut)
    items.push({
      kind: "evidence",
      source: `${title}: the rest`,
      status: "withheld",
      text: "",
      size: 0,
      reason: leftOut,
    });
  return { block: `## ${title}\n\n${text}`, items };
}
