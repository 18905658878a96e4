import { chardet } from "jschardet";

/** What Excel and Notepad save in, by country, when not told to use UTF-8: the detector's name, then the decoder's. */
const CODE_PAGES: Record<string, string> = {
  ...Object.fromEntries(
    [874, 1250, 1251, 1252, 1253, 1254, 1255, 1256, 1257].map((page) => [`cp${page}`, `Windows-${page}`]),
  ),
  cp932: "Shift_JIS",
  cp949: "EUC-KR",
  gb18030: "GB18030",
  big5hkscs: "Big5",
};
/** A few accents fit several code pages alike, so the commonest gives way only to one that fits this much better. */
const MARGIN = 1.5;

/** The likeliest code page of text that is not Unicode. */
export function guessCodePage(bytes: Uint8Array): string {
  const guesses = chardet.detectAll(bytes, {
    includeEncodings: Object.keys(CODE_PAGES),
    compatNames: false,
    ignoreThreshold: true,
    maxBytes: Number.MAX_SAFE_INTEGER,
  });
  const [best] = guesses;
  const western = guesses.find(({ encoding }) => encoding === "cp1252")?.confidence ?? 0;
  return (best && best.confidence > MARGIN * western && CODE_PAGES[best.encoding ?? ""]) || "Windows-1252";
}
