import { bodyStartOf, PAGE_MARKER } from "@/lib/tfw/evidence/source-file";

/** As much as a browser shows at once without delay. */
const MAX_PART = 16_000;
const TABLE_HEAD = /^\|.*\r?\n\|[ :|-]+\r?\n/;

/** A stretch of a source's document: a page, or a piece of a long one. It starts at its page's marker. */
export interface Part {
  page: number | null;
  start: number;
  end: number;
}

/** Cuts a source's text into parts, of which there is at least one. */
export function partsOf(document: string): Part[] {
  const bodyStart = bodyStartOf(document);
  const pages = [...document.slice(bodyStart).matchAll(PAGE_MARKER)].map((marker) => ({
    page: Number(marker[1]),
    start: bodyStart + marker.index,
  }));
  const hasOpening = !pages[0] || document.slice(bodyStart, pages[0].start).trim();
  const starts = hasOpening ? [{ page: null, start: bodyStart }, ...pages] : pages;
  return starts.flatMap((page, index) =>
    cutToSize(document, { ...page, end: starts[index + 1]?.start ?? document.length }),
  );
}

function cutToSize(document: string, { page, start, end }: Part): Part[] {
  const parts = [];
  while (end - start > MAX_PART) {
    const room = document.slice(start, start + MAX_PART);
    const breaks = ["\n\n", "\r\n\r\n", "\n", " ", "。"].map((gap) => room.lastIndexOf(gap) + gap.length);
    const length = breaks.find((at) => at > MAX_PART / 2) ?? room.replace(/\p{Surrogate}$/u, "").length;
    parts.push({ page, start, end: (start += length) });
  }
  return [...parts, { page, start, end }];
}

/** The Markdown between two offsets, without page markers. One that starts inside a table gets the table's head. */
export function textBetween(document: string, start: number, end: number): string {
  return tableHeadAbove(document, start) + document.slice(start, end).replace(PAGE_MARKER, "");
}

function tableHeadAbove(document: string, start: number): string {
  if (!document.startsWith("\n|", start - 1)) return "";
  let top = start;
  for (let above; top > 1 && document[(above = document.lastIndexOf("\n", top - 2) + 1)] === "|";)
    top = above;
  return TABLE_HEAD.exec(document.slice(top, start))?.[0] ?? "";
}
