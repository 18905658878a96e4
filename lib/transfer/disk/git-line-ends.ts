import { EOL } from "node:os";
import type { LineEnd } from "@/lib/projects/documents/line-end-variants";
import { git, pipeToGit } from "./git";

const LINE_ENDS: Record<string, LineEnd> = { lf: "\n", crlf: "\r\n" };
const BY_AUTOCRLF: Record<string, LineEnd> = { input: "\n", true: "\r\n" };

/**
 * Those of the paths that git converts, each with the line end that it has in the checkout. Git stores them with LF.
 * See https://git-scm.com/docs/gitattributes#_checking_out_and_checking_in
 */
export async function gitLineEnds(root: string, paths: string[]): Promise<Map<string, LineEnd>> {
  const ends = new Map<string, LineEnd>();
  if (!paths.length) return ends;
  const listing = await pipeToGit(root, ["check-attr", "-z", "--stdin", "text", "eol"], paths.join("\0"));
  if (!listing) return ends;
  const setting = async (name: string) =>
    (await git(root, "config", "--type=bool-or-str", name))?.trim().toLowerCase() ?? "";
  const automatic = BY_AUTOCRLF[await setting("core.autocrlf")];
  const ofText = automatic ?? LINE_ENDS[await setting("core.eol")] ?? (EOL as LineEnd);

  const rows = listing.toString().matchAll(/([^\0]+)\0text\0([^\0]*)\0[^\0]+\0eol\0([^\0]*)\0/g);
  for (const [, path = "", text, eol = ""] of rows) {
    const end = LINE_ENDS[eol] ?? (text === "unspecified" ? automatic : ofText);
    if (end && text !== "unset") ends.set(path, end);
  }
  return ends;
}
