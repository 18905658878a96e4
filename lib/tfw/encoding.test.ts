import iconv from "iconv-lite";
import { expect, test } from "vitest";
import { decodeText, encodeLike } from "./encoding";

const RUSSIAN = "# Итоги\r\n\r\nКэш ускоряет чтение каталога, и это подтверждают журналы.\r\n";
const WESTERN =
  "# Findings\r\n\r\nThe café’s menu — a naïve list — costs €5 to print, and nobody reads it.\r\n";

test.each([
  ["utf-8", RUSSIAN, false],
  ["utf-8", RUSSIAN, true],
  ["utf-16le", RUSSIAN, true],
  ["utf-16be", RUSSIAN, true],
  ["utf-16le", WESTERN, false],
  ["windows-1251", RUSSIAN, false],
  ["windows-1252", WESTERN, false],
])("%s is read, and an edit keeps it (%#)", (encoding, text, addBOM) => {
  const bytes = iconv.encode(text, encoding, { addBOM });
  expect(decodeText(bytes)).toMatchObject({ text, binary: false });
  const edited = encodeLike(bytes, `${text.replaceAll("\r", "")}More.\n`);
  expect(Buffer.from(edited)).toEqual(iconv.encode(`${text}More.\r\n`, encoding, { addBOM }));
});

test("a code page is named in a warning, and UTF-8 is not", () => {
  expect(decodeText(iconv.encode(RUSSIAN, "windows-1251")).warning).toContain("Windows-1251");
  expect(decodeText(Buffer.from(RUSSIAN)).warning).toBeNull();
});

test.each([
  ["nothing", ""],
  ["text that starts like a picture", "BMW sales rose ✅"],
  ["a letter outside ASCII after 300 kB", `${"plain words\n".repeat(25_000)}é`],
  ["a quoted charset", `<meta charset="windows-1252">\n${RUSSIAN}`],
])("UTF-8 with %s is read as it is", (_, text) => {
  expect(decodeText(Buffer.from(text))).toMatchObject({ text, warning: null });
});

test("an edit that a code page cannot hold, or of plain ASCII, is written as UTF-8", () => {
  const withEmoji = `${WESTERN}✅\r\n`;
  expect(Buffer.from(encodeLike(iconv.encode(WESTERN, "windows-1252"), withEmoji)).toString()).toBe(
    withEmoji,
  );
  expect(Buffer.from(encodeLike(Buffer.from("cafe"), "café")).toString()).toBe("café");
});
