import { readOutline } from "@/lib/tfw/markdown/outline";
import { skeleton } from "./skeleton";
import type { ResolvedStage } from "./stages";

/** The required sections that no heading names. "2. Verify (part one)" counts as "Verify". */
export function missingSections({ sections }: Pick<ResolvedStage, "sections">, output: string): string[] {
  if (!sections.length) return [];
  const headings = readOutline(output).passages.filter(({ type }) => type === "heading");
  const titles = headings.map(({ text }) => skeleton(text));
  return sections.filter((section) => !titles.some((title) => title.includes(skeleton(section))));
}

/** The checklist items that the output has not ticked. */
export function unmetChecklist({ checklist }: Pick<ResolvedStage, "checklist">, output: string): string[] {
  if (!checklist.length) return [];
  const boxes = itemsUnder(/checkpoint/, output).flatMap((item) => {
    const [, mark, text] = /^\[([ xX✓✔]?)\]\s*(.*)/s.exec(item) ?? [];
    return text === undefined ? [] : [{ ticked: !!mark?.trim(), text: skeleton(text) }];
  });
  // A model may reword or translate the items; a full list of ticks still says that they are met.
  if (boxes.length >= checklist.length && boxes.every(({ ticked }) => ticked)) return [];
  return checklist.filter(
    (item) => !boxes.some(({ ticked, text }) => ticked && text.includes(skeleton(item))),
  );
}

/** What the agent asks of the people at its gate. */
export const questionsIn = (output: string, max: number): string[] =>
  itemsUnder(/^\d*(guiding)?questions/, output)
    .filter((item) => /[?？]/.test(item))
    .slice(0, max);

/** The outer list items of the last section with such a title. */
function itemsUnder(title: RegExp, output: string): string[] {
  const { passages } = readOutline(output);
  const start = passages.findLastIndex(({ type, text }) => type === "heading" && title.test(skeleton(text)));
  const heading = passages[start];
  if (!heading) return [];
  const rest = passages.slice(start + 1);
  const end = rest.findIndex(({ type, level }) => type === "heading" && level <= heading.level);
  return rest
    .slice(0, end < 0 ? undefined : end)
    .filter(
      ({ type, level, section }) => (type === "item" && level === 1) || (type === "text" && section.flat),
    )
    .map(({ text }) => text);
}
