import { storable } from "@/lib/core/storable";
import { withoutReasoning } from "./without-reasoning";

const HEADING = /^#{1,6} /m;
const OPENING_FENCE = /^(`{3,}|~{3,})[ \t]*(markdown|md)?[ \t]*\r?\n/im;
const MAX_REMARK = 500;

/** The file in a reply: without reasoning, or a fence around the whole. */
export function tidyReply(reply: string): string {
  const text = withoutReasoning(storable(reply));
  const file = unfenced(text);
  // Inside the fence, reasoning passed for code.
  return file === text ? file : withoutReasoning(file);
}

/** Nobody can be asked again for a reply that was pasted or reported, so it is never reduced to nothing. */
export function submittedFile(reply: string): string {
  const file = tidyReply(reply);
  return file.trim() ? file : reply;
}

/** "Here is the file:" and "Let me know if…" are remarks, and go with the fence. */
const isRemark = (text: string) => text.trim().length <= MAX_REMARK && !/^(?:#{1,6} |```|~~~|\|)/m.test(text);

function unfenced(text: string): string {
  const opening = OPENING_FENCE.exec(text);
  if (!opening) return text;
  const [line, fence = "", language] = opening;
  const before = text.slice(0, opening.index);
  const rest = text.slice(opening.index + line.length);
  const fences = [...rest.matchAll(new RegExp(`^${fence}.*`, "gm"))];
  // The file's own fences come in pairs. Without one to spare, the reply was cut off before its end.
  const closing = fences.length % 2 ? fences.at(-1) : undefined;
  const file = rest.slice(0, closing?.index);
  const after = closing ? rest.slice(closing.index + closing[0].length) : "";
  if (!isRemark(before) || !isRemark(after)) return text;
  const isAlone = !before.trim() && !after.trim();
  const isFile = language ? isAlone || HEADING.test(file) : /^\s*# /.test(file) && /^## /m.test(file);
  if (!isFile) return text;
  // A stage's outcome is its reply's last line, so it often stands outside the fence. It is no remark.
  return /^\W*outcome\W*:/im.test(after) ? `${file}\n${after.trim()}\n` : file;
}
