import type { CheckedCitation } from "@/lib/tfw/evidence/check-quote";
import { readOutline } from "@/lib/tfw/markdown/outline";
import { readFindings } from "@/lib/tfw/read/findings";
import { idsIn } from "@/lib/tfw/references";

/** The letters of Gather's, Extract's and Challenge's findings. */
const FINDING_ID = /^[GEK]\d/;
const ADMITS_NONE =
  /\bno evidence\b|(?:нет|без) (?:доказательств|свидетельств|подтверждений)|(?:доказательств|свидетельств|подтверждений) нет/i;

/** `findings`: it rests on those of an earlier stage. `admitted`: it says that there is no evidence. */
type Backing = "citation" | "findings" | "admitted" | "none";

/** What each finding in an output gives as its evidence. */
export function backingOfFindings(output: string, citations: Pick<CheckedCitation, "line" | "result">[]) {
  const outline = readOutline(output);
  const findings = readFindings(outline, "finding");
  const own = new Set(findings.map(({ id }) => id));
  const starts = new Set(findings.map(({ line }) => line));
  const citedLines = new Set(citations.flatMap(({ line, result }) => (result === "no-source" ? [] : line)));
  const headings = outline.passages.filter(({ type }) => type === "heading");
  const levels = new Map(headings.map(({ line, level }) => [line, level]));
  const lines = output.split(/\r\n?|\n/);

  function backingAt(start: number): Backing {
    const isPast = (line: number) =>
      starts.has(line) || (levels.get(line) ?? Infinity) <= (levels.get(start) ?? 6);
    let end = start;
    do if (citedLines.has(end++)) return "citation";
    while (end <= lines.length && !isPast(end));
    const text = lines.slice(start - 1, end - 1).join("\n");
    if (ADMITS_NONE.test(text)) return "admitted";
    return idsIn(text).some((id) => FINDING_ID.test(id) && !own.has(id)) ? "findings" : "none";
  }

  return findings.map(({ id, line }) => ({
    name: id.includes("#") ? `the finding on line ${line}` : id,
    backing: backingAt(line),
  }));
}
