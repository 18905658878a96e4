import { decodeText } from "@/lib/tfw/encoding";
import { locate } from "@/lib/tfw/locate";

const prose = (content: Uint8Array) =>
  decodeText(content)
    .text.split(/\r?\n/)
    .filter((line) => line.trim() && !line.includes("|"))
    .join("\n");

/** Sync writes task folders, swarm files and the rows of the Task Board. The rest of a checkout is its own. */
export function mayWrite(path: string, local: Uint8Array | null, board: Uint8Array | null): boolean {
  const { taskFolder, kind } = locate(path);
  if (taskFolder || /^\.tfw\/swarms\/[^/]+$/.test(path)) return true;
  if (kind !== "board" || !board) return false;
  return local ? prose(local) === prose(board) : /^#+ .*task board/im.test(prose(board));
}
