import { idsIn } from "@/lib/tfw/references";
import type { RecordFact } from "@/lib/tfw/types";

/** The letters of Gather's, Extract's and Challenge's findings. */
const FINDING_ID = /^[GEK]\d/;
const EVIDENCE = "(?:доказательств|свидетельств|подтверждений)";
const ADMITS_NONE = new RegExp(String.raw`\bno evidence\b|(?:нет|без) ${EVIDENCE}|${EVIDENCE} нет`, "i");

/** Names those of an output's uncited findings that neither admit it nor rest on another finding which is not among them. */
export function unbacked(output: string, uncited: RecordFact[]): string[] {
  const ids = new Set(uncited.map(({ id }) => id));
  const lines = output.split(/\r\n?|\n/);
  return uncited.flatMap(({ id, line, lastLine }) => {
    const text = lines.slice(line - 1, lastLine).join("\n");
    if (ADMITS_NONE.test(text) || idsIn(text).some((other) => FINDING_ID.test(other) && !ids.has(other)))
      return [];
    return id.includes("#") ? `the finding on line ${line}` : id;
  });
}
