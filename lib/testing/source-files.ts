import { zipOf } from "@/lib/core/zip";

/** Text at a place on a page of 612 × 792 points. */
export interface Placed {
  text: string;
  x?: number;
  y: number;
  size?: number;
  /** `any` maps its codes to Unicode itself, and `japanese` only names a standard CMap. Both draw 0.5 wide. */
  font?: "latin" | "any" | "japanese";
}

const stream = (content: string) => `<< /Length ${content.length} >>\nstream\n${content}\nendstream`;

const hex = (code: number) => code.toString(16).padStart(2, "0");

const compositeFont = (encoding: string, ordering: string, more = "") =>
  `<< /Type /Font /Subtype /Type0 /BaseFont /Sample /Encoding /${encoding} ${more} /DescendantFonts [<<
  /Type /Font /Subtype /CIDFontType0 /BaseFont /Sample /DW 500
  /CIDSystemInfo << /Registry (Adobe) /Ordering (${ordering}) /Supplement 2 >>
  /FontDescriptor << /Type /FontDescriptor /FontName /Sample /Flags 4 >> >>] >>`;

const TO_UNICODE = `begincmap 1 begincodespacerange <0000> <ffff> endcodespacerange 256 beginbfrange
${Array.from({ length: 256 }, (_, high) => `<${hex(high)}00> <${hex(high)}ff> <${hex(high)}00>`).join("\n")}
endbfrange endcmap`;

function draw({ text, x = 72, y, size = 10, font = "latin" }: Placed): string {
  const codes = font === "latin" ? Buffer.from(text, "latin1") : Buffer.from(text, "utf16le").swap16();
  return `BT /${font} ${size} Tf ${x} ${y} Td <${codes.toString("hex")}> Tj ET`;
}

/** Lines from the top of a page down. An empty one leaves a gap. */
export const linesAt = (lines: string[], style: Partial<Placed> = {}): Placed[] =>
  lines.map((text, index) => ({ ...style, text, y: (style.y ?? 700) - 12 * index }));

/** A page that is a string is its content stream. `trailer` adds entries such as `/Info`. */
export function pdfOf(pages: (Placed[] | string)[], trailer = ""): Buffer {
  const objects = [
    "<< /Type /Catalog /Pages 2 0 R >>",
    `<< /Type /Pages /Count ${pages.length} /Kids [${pages.map((_, index) => `${7 + 2 * index} 0 R`).join(" ")}]
    /MediaBox [0 0 612 792] /Resources << /Font << /latin 3 0 R /any 4 0 R /japanese 5 0 R >> >> >>`,
    "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica /Encoding /WinAnsiEncoding >>",
    compositeFont("Identity-H", "Identity", "/ToUnicode 6 0 R"),
    compositeFont("UniJIS-UCS2-H", "Japan1"),
    stream(TO_UNICODE),
    ...pages.flatMap((page, index) => [
      `<< /Type /Page /Parent 2 0 R /Contents ${8 + 2 * index} 0 R >>`,
      stream(typeof page === "string" ? page : page.map(draw).join("\n")),
    ]),
  ];
  let file = "%PDF-1.4\n";
  let places = "0000000000 65535 f \n";
  for (const [index, object] of objects.entries()) {
    places += `${String(file.length).padStart(10, "0")} 00000 n \n`;
    file += `${index + 1} 0 obj\n${object}\nendobj\n`;
  }
  const count = objects.length + 1;
  const end = `trailer\n<< /Size ${count} /Root 1 0 R ${trailer} >>\nstartxref\n${file.length}\n%%EOF\n`;
  return Buffer.from(`${file}xref\n0 ${count}\n${places}${end}`, "latin1");
}

/** A list of relations. Each has the last word of its type as its id too. */
export const relations = (targets: Record<string, string>) =>
  `<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">${Object.entries(
    targets,
  )
    .map(
      ([id, target]) =>
        `<Relationship Id="${id}" Target="${target}" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/${id}"/>`,
    )
    .join("")}</Relationships>`;

/** A Word, PowerPoint or Excel file of these parts, of which the first is the main one. */
export const officeFileOf = (parts: Record<string, string>) =>
  zipOf({ "_rels/.rels": relations({ officeDocument: Object.keys(parts)[0] ?? "" }), ...parts });
