import { hashOf } from "@/lib/documents/hash";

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

/** The addresses that stand in a text, at least partly between `from` and `to`. */
export function addressesIn(text: string, from = 0, to = text.length): string[] {
  const found = new Set<string | null>();
  for (const { 0: whole, 1: trimmed = "", index } of text.matchAll(IN_TEXT)) {
    if (index >= to) break;
    // A final dot may end the sentence or belong to the address.
    if (index + whole.length > from) found.add(webAddress(trimmed)).add(webAddress(whole));
  }
  return [...found].filter((address) => address !== null);
}

export const addressHash = (address: string) => hashOf(Buffer.from(address));
