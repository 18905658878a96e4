import mammoth from "mammoth";
import { plural } from "@/lib/core/text";
import { parseHtml } from "../html/parse-html";
import { toMarkdown } from "../html/to-markdown";
import { unreadable } from "../refusals";
import type { Reading } from "../types";
import type { OfficePackage } from "./package";

export async function readWord(office: OfficePackage, buffer: Buffer): Promise<Reading> {
  // Mammoth unpacks whatever it finds. Unpacking here first stops a part that is larger than the zip says.
  for (const part of office.xmlParts) await part.read();
  let pictures = 0;
  const { value } = await mammoth.convertToHtml(
    { buffer },
    {
      styleMap: ["p[style-name='Title'] => h1:fresh"],
      includeEmbeddedStyleMap: false,
      convertImage: mammoth.images.imgElement(() => Promise.resolve({ src: `${++pictures}` })),
    },
  );
  const { body } = parseHtml(value);
  for (const backLink of body.querySelectorAll('a[href^="#footnote-ref"], a[href^="#endnote-ref"]'))
    backLink.remove();
  const text = toMarkdown(body);
  if (!text && pictures) throw unreadable("has no text, only pictures. Run it through OCR first.");
  return {
    title: body.querySelector("h1:first-child")?.textContent ?? undefined,
    text,
    warnings: pictures ? [`Any text in its ${plural(pictures, "picture")} was not read.`] : [],
  };
}
