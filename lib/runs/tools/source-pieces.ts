import { AppError } from "@/lib/core/errors";
import type { ModelProfile } from "@/lib/models/call/types";
import { PAGE_MARKER } from "@/lib/tfw/evidence/source-file";

const ROOM = { least: 2000, unknown: 8000, most: 24_000 };

/** How many characters of a source one tool result holds: in English, an eighth of the model's window. */
export const roomFor = ({ contextWindow }: ModelProfile) =>
  contextWindow ? Math.min(ROOM.most, Math.max(ROOM.least, Math.floor(contextWindow / 2))) : ROOM.unknown;

interface Place {
  page?: number;
  part?: number;
}

interface Piece {
  text: string;
  /** Such as "pages 3 to 5 of 40" or "part 2 of 3". Empty if it is the whole text. */
  place: string;
  next?: Place;
}

/** From the page that is asked for, as many whole pages as there is room for. A page that is too long comes in parts. */
export function pieceOf(body: string, room: number, asked: Place): Piece {
  const pages = pagesIn(body);
  const lastNumber = pages.at(-1)?.number;
  // A text without pages has only parts, which a model may well ask for as pages.
  const part = Math.max(1, asked.part ?? (lastNumber ? 1 : (asked.page ?? 1)));
  const at = pages.findIndex(({ number }) => (number ?? Infinity) >= (asked.page ?? 0));
  const page = pages[at];
  if (!page) throw new AppError("not_found", `This source ends with page ${lastNumber}.`);
  const parts = partsOf(page.text, room);
  let text = parts[part - 1];
  if (text === undefined)
    throw new AppError("not_found", `This ${lastNumber ? "page" : "source"} ends with part ${parts.length}.`);

  let end = at + 1;
  for (let more; parts.length === 1 && (more = pages[end]) && text.length + more.text.length <= room; end++)
    text += more.text;
  const range = end > at + 1 ? `pages ${page.number} to ${pages[end - 1]?.number}` : `page ${page.number}`;
  const place = [
    lastNumber && `${range} of ${lastNumber}`,
    parts.length > 1 && `part ${part} of ${parts.length}`,
  ];
  const next =
    part < parts.length ? { page: page.number, part: part + 1 } : pages[end] && { page: pages[end]?.number };
  return { text: text.trim(), place: place.filter(Boolean).join(", "), next };
}

/** Each page keeps its marker. Numbers only rise, so that every page can be asked for: any other marker is text. */
function pagesIn(body: string): { number?: number; text: string }[] {
  const starts: { number: number; index: number }[] = [];
  for (const { index, 1: written } of body.matchAll(PAGE_MARKER))
    if (Number(written) > (starts.at(-1)?.number ?? 0))
      starts.push({ number: Number(written), index: starts.length ? index : 0 });
  if (!starts.length) return [{ text: body }];
  return starts.map(({ number, index }, at) => ({ number, text: body.slice(index, starts[at + 1]?.index) }));
}

/** Cuts after a line where it can, so that a table's row stays whole; else after a word, and never inside a character. */
function partsOf(text: string, room: number): string[] {
  const parts: string[] = [];
  let start = 0;
  while (text.length - start > room) {
    const most = text.slice(start, start + room);
    const cuts = [most.lastIndexOf("\n") + 1, most.lastIndexOf(" ") + 1];
    const length = cuts.find((cut) => cut > room / 2) ?? most.replace(/[\uD800-\uDBFF]$/, "").length;
    parts.push(most.slice(0, length));
    start += length;
  }
  return [...parts, text.slice(start)];
}
