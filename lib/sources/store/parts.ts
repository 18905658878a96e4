import { AppError } from "@/lib/core/errors";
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

/** Cuts a source's text into parts of at most `most` characters. There is at least one. */
export function partsOf(document: string, most = MAX_PART): Part[] {
  const bodyStart = bodyStartOf(document);
  const pages = [...document.slice(bodyStart).matchAll(PAGE_MARKER)].map((marker) => ({
    page: Number(marker[1]),
    start: bodyStart + marker.index,
  }));
  const hasOpening = !pages[0] || document.slice(bodyStart, pages[0].start).trim();
  const starts = hasOpening ? [{ page: null, start: bodyStart }, ...pages] : pages;
  return starts.flatMap((page, index) =>
    cutToSize(document, { ...page, end: starts[index + 1]?.start ?? document.length }, most),
  );
}

function cutToSize(document: string, { page, start, end }: Part, most: number): Part[] {
  const parts = [];
  while (end - start > most) {
    const room = document.slice(start, start + most);
    const breaks = ["\n\n", "\r\n\r\n", "\n", " ", "。"].map((gap) => room.lastIndexOf(gap) + gap.length);
    const length = breaks.find((at) => at > most / 2) ?? room.replace(/\p{Surrogate}$/u, "").length;
    parts.push({ page, start, end: (start += length) });
  }
  return [...parts, { page, start, end }];
}

/** The Markdown between two offsets, without page markers. One that starts inside a table gets the table's head. */
export function textBetween(document: string, start: number, end: number): string {
  return tableHeadAbove(document, start) + document.slice(start, end).replace(PAGE_MARKER, "");
}

/** A part, by its page and its place from that page's start. Both are the first by default. */
export interface Place {
  page?: number;
  part?: number;
}

/** For an agent: the part that it asks for, and as many after it as there is room for. Page markers stay. */
export function readOn(document: string, room: number, asked: Place) {
  const parts = partsOf(document, room);
  const lastPage = parts.at(-1)?.page;
  const startOf = (page?: number | null) => parts.findIndex((part) => (part.page ?? 0) >= (page ?? 0));
  // A text without pages has only parts, which a model may well ask for as pages.
  const { page, part } = lastPage ? asked : { part: asked.part ?? asked.page };
  const at = startOf(page) + (part || 1) - 1;
  const first = startOf(page) < 0 ? undefined : parts[at];
  if (!first)
    throw new AppError(
      "not_found",
      `This source ends with ${lastPage ? `page ${lastPage}` : `part ${parts.length}`}.`,
    );

  const shown = parts.slice(at).filter(({ end }) => end - first.start <= room);
  const last = shown.at(-1) ?? first;
  const following = parts[at + shown.length];
  const nextPart = at + shown.length - startOf(following?.page) + 1;
  const pages = last.page === first.page ? `page ${last.page}` : `pages ${first.page ?? 1} to ${last.page}`;
  const head = tableHeadAbove(document, first.start);
  return {
    text: (head.length < room / 2 ? head : "") + document.slice(first.start, last.end).trim(),
    /** Such as "pages 3 to 5 of 40" or "part 2 of 3". Empty if it is the whole of a text without pages. */
    place: last.page
      ? `${pages} of ${lastPage}`
      : parts.length > 1
        ? `part ${at + 1} of ${parts.length}`
        : "",
    next: following && { page: following.page ?? undefined, part: nextPart > 1 ? nextPart : undefined },
  };
}

function tableHeadAbove(document: string, start: number): string {
  if (!document.startsWith("\n|", start - 1)) return "";
  let top = start;
  for (let above; top > 1 && document[(above = document.lastIndexOf("\n", top - 2) + 1)] === "|";)
    top = above;
  return TABLE_HEAD.exec(document.slice(top, start))?.[0] ?? "";
}
