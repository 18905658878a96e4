import { oneLine } from "@/lib/core/text";
import { GATE_NOTES_HEADING } from "@/lib/tfw/markdown/gate-notes";
import { bullets, paragraphs, quoted } from "@/lib/tfw/markdown/write";
import { stageTitle } from "../stages";
import type { GateNote } from "./types";

const WHOLE_FILE = "Reply with the whole file again, not with a list of changes.";

export const speakerOf = ({ author, about }: GateNote) =>
  about ? `${author} (about ${stageTitle(about)})` : author;

/** People's words are quoted, so that a heading or a table in a note never becomes part of a file's structure. */
export const notesText = (notes: GateNote[]) =>
  paragraphs(
    ...notes.map((note) =>
      paragraphs(
        `**${oneLine(speakerOf(note))}**${note.quote ? `, on “${oneLine(note.quote)}”` : ""}:`,
        quoted(note.text),
      ),
    ),
  );

/** Follows the agent's reply when people ask for changes at its gate. `news` tells of the sources that it has not heard of. */
export const composeRevision = (notes: GateNote[], news?: string) =>
  paragraphs(
    "# Changes requested",
    "People read your file and ask for a revision.",
    notesText(notes),
    news,
    `Deal with each point. Where the evidence is against a request, keep your finding and say why. Leave the rest as it is. ${WHOLE_FILE}`,
  );

/** Follows a reply that cannot be used as it is. `passages` are given if citations failed: what their sources do say. */
export const composeRepair = (problems: string[], passages?: { source: string; text: string }[]) =>
  paragraphs(
    passages ? "# The file needs correcting" : "# The file is incomplete",
    bullets(problems),
    ...(passages ?? []).map(({ source, text }) =>
      paragraphs(`The nearest passage in ${source}:`, quoted(text)),
    ),
    passages
      ? `Quote each source's exact words, and change any claim that they do not bear out. Where you have no such words, take the citation out and write “no evidence”. Leave your other findings as they are, and invent nothing. ${WHOLE_FILE}`
      : `Put this right without changing your findings, and invent nothing to fill a gap. ${WHOLE_FILE}`,
  );

/** Starts another loop of a deep stage. */
export const composeNextLoop = (unmet: string[], loop: number, loops: number) =>
  paragraphs(
    `# Loop ${loop} of ${loops}`,
    `Your checklist is not met yet:\n\n${bullets(unmet)}`,
    `Work on these gaps, and look for evidence against what you have so far. If one cannot be closed, leave it unticked and say why. ${WHOLE_FILE}`,
  );

/** A stage's file: the agent's reply, then what people said at its gate. */
export function withGateNotes(output: string, notes: GateNote[]): string {
  const said = notes.filter(({ text }) => text.trim());
  return said.length ? `${paragraphs(output.trimEnd(), GATE_NOTES_HEADING, notesText(said))}\n` : output;
}
