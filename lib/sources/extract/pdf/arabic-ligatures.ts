import { getResolvedPDFJS, type getDocumentProxy } from "unpdf";

type Page = Awaited<ReturnType<Awaited<ReturnType<typeof getDocumentProxy>>["getPage"]>>;

const ARABIC_WORD = /[\u0621-\u065f\u066e-\u06d3]+/g;

/** A shape that a page draws, or the distance to the next one. */
type Glyph = { unicode: string } | number;

export const hasArabic = (text: string) => text.search(ARABIC_WORD) >= 0;

/** The glyphs in the order in which they are drawn. */
export async function glyphsOf(page: Page): Promise<Glyph[]> {
  const { OPS } = await getResolvedPDFJS();
  // PDF.js shortens a font's buffer with this method, which Node 20 lacks.
  (ArrayBuffer.prototype as { transferToFixedLength?: unknown }).transferToFixedLength ??= function (
    this: ArrayBuffer,
    length: number,
  ) {
    return this.slice(0, length);
  };
  const { fnArray, argsArray } = await page.getOperatorList();
  page.cleanup();
  return fnArray.flatMap((step, index) => {
    if (step === OPS.showText) return (argsArray[index] as [Glyph[]])[0];
    // No word goes on past the end of a block of text.
    return step === OPS.endText ? { unicode: " " } : [];
  });
}

/**
 * PDF.js turns a right-to-left line round letter by letter, also inside a glyph that stands for several. So لا, "not",
 * comes out as ال, "the". From a page's glyphs, given left to right, this makes the function that mends its words.
 */
export function ligatureMender(glyphs: Glyph[]): (text: string) => string {
  const drawn = glyphs.flatMap((glyph) => (typeof glyph === "number" ? [] : glyph.unicode));
  const wordsOf = (pieces: string[]) => pieces.toReversed().join("").match(ARABIC_WORD) ?? [];
  const [turned, meant] = [wordsOf([...drawn.join("")]), wordsOf(drawn)];
  // Some programs name a ligature's letters backwards, so that turning it round is right.
  const isBackwards = drawn.some((letters) => /^[اأإآ]ل$/.test(letters));
  if (isBackwards || turned.length !== meant.length) return (text) => text;
  const mended = new Map(turned.map((word, index) => [word, meant[index]]));
  // A word that the page also draws without a ligature is a word as it stands.
  for (const word of turned.filter((each, index) => each === meant[index])) mended.delete(word);
  return (text) => text.replace(ARABIC_WORD, (word) => mended.get(word) ?? word);
}
