import { readOutline } from "../markdown/outline";
import { boardTables } from "../read/board";

/** The address of `[text](address)`, `[text](<address>)` or `href="address"`, without a `#` part. */
const ADDRESS = /(?<=\]\(<)[^>#\n]+|(?<=\]\()(?:\\.|\([^\s()]*\)|[^\s()<#\\])+|(?<=href=")[^"#\n]+/g;

/** A path as the address of a Markdown link. */
export const asAddress = (path: string) =>
  encodeURI(path).replace(/[#?]/g, encodeURIComponent).replace(/[()]/g, "\\$&");

function pathOf(address: string) {
  const unescaped = address.replace(/\\([()])/g, "$1");
  try {
    return decodeURIComponent(unescaped);
  } catch {
    // A % that starts no escape is part of the name.
    return unescaped;
  }
}

/** Points the links in a Task Board's rows elsewhere. `move` gives a link's new path, or nothing to leave it. */
export function moveBoardLinks(text: string, move: (path: string) => string | undefined): string {
  const rows = boardTables(readOutline(text)).flatMap(({ table }) => table.rows);
  const relink = (address: string) => {
    const path = move(pathOf(address));
    return path === undefined ? address : asAddress(path);
  };
  let edited = "";
  let at = 0;
  for (const { start, end } of rows) {
    edited += text.slice(at, start) + text.slice(start, end).replace(ADDRESS, relink);
    at = end;
  }
  return edited + text.slice(at);
}
