import { oneLine, plural } from "@/lib/core/text";
import { bullets, paragraphs } from "@/lib/tfw/markdown/write";

/** What an item's agent wrote, or why there is nothing. */
export type ItemResult = { label: string } & ({ output: string } | { gap: string });

const MAX_NAMED = 50;

/**
 * The one file of a stage with items: each reply once, unchanged, in the list's order. It starts with what is
 * missing, so that no later stage takes a gap for a finding. `leftOut` are the listed items that were never started.
 */
export function joinItems(results: ItemResult[], leftOut: string[] = []): string {
  const total = results.length + leftOut.length;
  if (!total) return "There were no items, so nothing was looked into.\n";
  const gaps = [
    ...results.flatMap((result) => ("gap" in result ? `${result.label}: ${oneLine(result.gap)}` : [])),
    ...leftOut.map((label) => `${label}: It was past the limit on items, and was not started.`),
  ];
  return `${paragraphs(
    gaps.length > 0 &&
      paragraphs(
        "# Gaps",
        `No result for ${gaps.length} of ${plural(total, "item")}. That says nothing for or against them; name the gap wherever it matters.`,
        bullets([
          ...gaps.slice(0, MAX_NAMED),
          gaps.length > MAX_NAMED && `and ${gaps.length - MAX_NAMED} more`,
        ]),
      ),
    ...results.map(
      (result, index) =>
        "output" in result && `# Item ${index + 1} of ${total}: ${result.label}\n\n${result.output.trim()}`,
    ),
  )}\n`;
}

/** The replies in a file that `joinItems` wrote. A heading out of sequence is one that a reply quotes. */
export function splitItems(file: string): { number: number; label: string; output: string }[] {
  const headings: RegExpExecArray[] = [];
  for (const heading of file.matchAll(/^# Item (\d+) of (\d+): (.*)$/gm)) {
    const last = headings.at(-1);
    if (!last || (heading[2] === last[2] && Number(heading[1]) > Number(last[1]))) headings.push(heading);
  }
  return headings.map(({ 0: line, 1: number, 3: label = "", index }, place) => ({
    number: Number(number),
    label,
    output: file.slice(index + line.length, headings[place + 1]?.index).trim(),
  }));
}
