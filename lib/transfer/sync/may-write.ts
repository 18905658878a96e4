import { decodeText } from "@/lib/tfw/encoding";
import { locate } from "@/lib/tfw/locate";

const prose = (content: Uint8Array) =>
  decodeText(content)
    .text.split(/\r?\n/)
    .filter((line) => line.trim() && !line.includes("|"))
    .join("\n");

/** A person's profile as the board adds it, which the journal's events need. It has no key that grants anything. */
const PLAIN_PROFILE = /^---\nhandle: .+\nname: .+\ntype: human\nsince: .+\n---\n$/;

/** Sync writes task folders, swarm files, people's new profiles and the rows of the Task Board. The rest of a checkout is its own. */
export function mayWrite(path: string, local: Uint8Array | null, board: Uint8Array | null): boolean {
  const { taskFolder, kind } = locate(path);
  if (taskFolder || /^\.tfw\/swarms\/[^/]+$/.test(path)) return true;
  if (/^team\/[^/]+\.md$/.test(path)) return !local && !!board && PLAIN_PROFILE.test(decodeText(board).text);
  if (kind !== "board" || !board) return false;
  return local ? prose(local) === prose(board) : /^#+ .*task board/im.test(prose(board));
}
