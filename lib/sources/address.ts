const MAX_LENGTH = 2000;
const PUNCTUATION = "[.,;:!?'*_~”’»。，]";

/** Brackets belong to an address only in pairs, so that `[a](http://b/c_(d))` gives `http://b/c_(d)`. */
const IN_TEXT = new RegExp(
  String.raw`(https?://(?:[^\s<>"\x60|()[\]]|\([^\s()]*\)|\[[^\s[\]]*\]){1,${MAX_LENGTH}}(?<!${PUNCTUATION}))${PUNCTUATION}*`,
  "gi",
);

/** An address as it is sent, and so as it is compared: without its fragment. Null unless it is a web address. */
export function webAddress(text: string): string | null {
  if (!URL.canParse(text)) return null;
  const url = new URL(text);
  url.hash = "";
  return ["http:", "https:"].includes(url.protocol) ? url.href : null;
}

/** The addresses in a text, as they are written. A final dot may end the sentence or the address, so both count. */
export const writtenAddresses = (text: string) =>
  [...text.matchAll(IN_TEXT)].flatMap(([whole, trimmed = ""]) => [trimmed, whole]);

/** The addresses in a text, as they are sent. */
export const addressesIn = (text: string) => [
  ...new Set(writtenAddresses(text).flatMap((written) => webAddress(written) ?? [])),
];

/** Each address in a text once, as it is written, without the punctuation that follows it. */
export const wholeAddresses = (text: string) => [
  ...new Set([...text.matchAll(IN_TEXT)].map(([, trimmed = ""]) => trimmed)),
];
