import { plural } from "@/lib/core/text";
import { PAGE_MARKER } from "@/lib/tfw/evidence/source-file";
import { fenced } from "@/lib/tfw/markdown/write";
import { estimateTokens } from "../measure";
import type { Source } from "../types";
import { fitting, inMarks, someOf, type Section } from "./section";

const title = "Sources";

/** Where not all fit, dates and pages go first, and then the sources that are neither disputed nor `wanted`. */
export function sourceList(sources: Source[], wanted: Set<string>, tokens: number): Section {
  if (!sources.length) return { title, lead: "The task has no sources.", entries: [] };
  const weightOf = ({ id, details }: Source) => (details.disputed ? 2 : 0) + Number(wanted.has(id));
  const hasRoom = estimateTokens(sources.map(fullLine).join("\n")) + sources.length <= tokens;
  const { kept, dropped } = fitting(
    sources
      .toSorted((a, b) => weightOf(b) - weightOf(a))
      .map((source) => ({
        source,
        entry: hasRoom || weightOf(source) ? fullLine(source) : shortLine(source),
      })),
    tokens,
  );
  const lines = new Map(kept.map(({ source, entry }) => [source, entry]));
  return {
    title,
    lead: `There ${sources.length > 1 ? "are" : "is"} ${plural(sources.length, "source")}.`,
    entries: kept.length ? [fenced(sources.flatMap((source) => lines.get(source) ?? []).join("\n"))] : [],
    leftOut: dropped.length
      ? `There was no room to list ${plural(dropped.length, "source")}: ${someOf(dropped.map(({ source }) => source.id))}.`
      : undefined,
  };
}

const shortLine = ({ id, details }: Source) => `${id} ${inMarks(details.title, 60)}`;

export function fullLine({ id, details, text }: Source): string {
  const { published, retrieved, url, gaps, disputed, disputed_by } = details;
  const pages = text.match(PAGE_MARKER)?.length;
  return [
    `${id} ${inMarks(details.title, 200)}`,
    url && URL.canParse(url) && new URL(url).hostname.slice(0, 100),
    published ? `published ${dayOf(published)}` : "undated",
    retrieved && `retrieved ${dayOf(retrieved)}`,
    pages && plural(pages, "page"),
    gaps?.length && "parts of it could not be read",
    disputed && `DISPUTED${disputed_by ? ` by ${inMarks(disputed_by, 80)}` : ""}: ${inMarks(disputed, 1000)}`,
  ]
    .filter(Boolean)
    .join(", ");
}

const dayOf = (date: string) => /^\d{4}(?:-\d\d){0,2}(?=$|T)/.exec(date)?.[0] ?? inMarks(date, 40);
