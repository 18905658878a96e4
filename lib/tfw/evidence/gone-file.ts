import { isSeq, stringify } from "yaml";
import { z } from "zod";
import { childOf, readYaml, type Warn } from "../yaml";
import { lineFinder } from "./positions";
import { scalarOf } from "./source-file";

/** `source` is `S3`, or `T-1/S3`. */
export const gonePassageSchema = z.object({ source: z.string(), quote: z.string() });
export type GonePassage = z.infer<typeof gonePassageSchema>;

const HEADING = `# Passages that this task's verdicts quote, and that a source once had and then lost.
# swarmboard keeps this list, so that a copy of the folder can tell them from misquotations.
`;

/**
 * A folder holds only a source's latest copy, which cannot say what an earlier one had: it may have been edited by
 * hand, or deleted. So that is recorded in a file beside the sources.
 */
export const writeGone = (passages: GonePassage[]) =>
  HEADING + stringify(passages, { lineWidth: 0, blockQuote: false });

/** Each entry is parsed by itself, so that neither a broken one nor the list's length loses the others. */
export function readGone(text: string, warn: Warn): GonePassage[] {
  const lineAt = lineFinder(text);
  return Array.from(text.matchAll(/^- [^]*?(?=^- |(?![^]))/gm)).flatMap(({ 0: yaml, index }) => {
    const { root } = readYaml(yaml, (line, message) => warn(lineAt(index) + line - 1, message));
    const entry = isSeq(root) ? root.items[0] : undefined;
    const [source, quote] = [scalarOf(childOf(entry, "source")), scalarOf(childOf(entry, "quote"))];
    return source && quote ? { source, quote } : [];
  });
}
