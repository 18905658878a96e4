import mammoth from "mammoth";
import { plural } from "@/lib/core/text";
import { parseHtml } from "../html/parse-html";
import { toMarkdown } from "../html/to-markdown";
import { checkLimit, unreadable } from "../refusals";
import type { Reading } from "../types";
import type { OfficePackage } from "./package";

/** What Mammoth passes over, by how it starts in the XML. */
const UNREAD = {
  picture: /<pic:pic[\s>]|<v:imagedata\s/g,
  chart: /<c:chart\s|<dgm:relIds\s/g,
  equation: /<m:oMath[\s>]/g,
};

/** A row may skip its first columns. Mammoth would move its cells under the wrong headers, so it gets an empty one. */
const fillSkippedColumns = (xml: string) =>
  xml.replace(
    /<w:gridBefore w:val="([1-9]\d?)" ?\/>[^]{0,2000}?<\/w:trPr>/g,
    '$&<w:tc><w:tcPr><w:gridSpan w:val="$1"/></w:tcPr></w:tc>',
  );

export async function readWord(office: OfficePackage): Promise<Reading> {
  const unread = new Map<string, number>();
  let size = 0;
  // Mammoth reads the parts through this, so the package's limits hold for it too.
  const file = {
    exists: office.has,
    async read(part: string) {
      const xml = await office.textOf(part);
      checkLimit("unpackedWordBytes", (size += xml.length));
      for (const [kind, start] of Object.entries(UNREAD))
        unread.set(kind, (unread.get(kind) ?? 0) + (xml.match(start)?.length ?? 0));
      return fillSkippedColumns(xml);
    },
  };
  const { value } = await mammoth.convertToHtml({ file } as never, {
    styleMap: ["p[style-name='Title'] => h1:fresh"],
    includeEmbeddedStyleMap: false,
    convertImage: mammoth.images.imgElement(() => Promise.resolve({ src: "" })),
  });
  const { body } = parseHtml(value).document;
  for (const backLink of body.querySelectorAll('a[href^="#footnote-ref"], a[href^="#endnote-ref"]'))
    backLink.remove();
  const text = toMarkdown(body);
  if (!text && unread.get("picture"))
    throw unreadable("has no text, only pictures. Run it through OCR first.");
  const gaps = [...unread].filter(([, count]) => count).map(([kind, count]) => plural(count, kind));
  return {
    title:
      body.firstElementChild?.localName === "h1" ? (body.firstElementChild.textContent ?? "") : undefined,
    text,
    warnings: gaps.length ? [`Not read: ${gaps.join(", ")}.`] : [],
  };
}
