import { FORMAT_RULES } from "@/lib/swarms/compose/assignment";
import { joinItems } from "@/lib/swarms/compose/joined-items";
import type { Each } from "@/lib/swarms/schema";
import { DEFAULT_ITEM_LIMIT } from "@/lib/swarms/settings";
import { bullets, paragraphs, steps } from "@/lib/tfw/markdown/write";
import type { Plan } from "../plan";
import { code, snippet } from "./markdown";

const SAMPLE_FILE = joinItems([
  { label: "LABEL", output: "REPLY" },
  { label: "LABEL", gap: "WHY" },
  { label: "LABEL", output: "REPLY" },
]);

/** What a coordinator is told of the stages that have `each`. */
export function itemSteps({ swarm, stages, layout }: Plan): string | undefined {
  const fanning = stages.filter(({ each }) => each);
  if (!fanning.length) return undefined;
  const limit = swarm.limits?.items ?? DEFAULT_ITEM_LIMIT;
  return paragraphs(
    "## Stages with items",
    "These stages run once for each item:",
    bullets(fanning.map(({ id, each }) => each && `${code(id)}: ${itemsOf(each, layout.protocol)}`)),
    steps([
      "Number the items in the list's order. Add, merge and reword none. Tell the user how many there are " +
        `before any starts. If there are more than ${limit}, start none, and ask how many should.`,
      "If an earlier stage lists nothing, have its output repaired once. With no items, stop and ask the user. " +
        `If they go on, the stage's output is: “${joinItems([]).trim()}”`,
      fanning.some(({ spawned }) => spawned) &&
        "Where the stage runs as an agent, start a fresh one for each item, never one for several. Give it " +
          "what the stage works on, and nothing of another item's work. End its task message with the heading " +
          "`## Your item` and, below that, the item.",
      "Where you run the stage yourself, take one item at a time, and let none draw on another's reply. Tell " +
        "the user that the items were not kept apart.",
      `This rule holds for each item: “${FORMAT_RULES.item}”`,
      "Write nothing until every item has ended, so that no item can read another's reply.",
      "An item has failed if it gives no reply. Let the others end, then stop, whatever the stage's gate. The " +
        "user says whether to run it again or go on without it. Never write a reply in its place.",
      paragraphs(
        "The stage's output is every reply, unchanged, in the list's order, laid out like this. LABEL is the " +
          "item's first line. The part Gaps is there only if an item failed, was dropped or was not started.",
        snippet("text", SAMPLE_FILE.trimEnd()),
      ),
      "One gate covers the stage. There the user may have single items run again, revised or dropped. A " +
        "revised item gets its own reply and the note, and no other item's. Keep that note below its new reply, " +
        "under `## User Direction`, and join the replies again.",
    ]),
  );
}

/** A section's heading is a person's own words, so the protocol names it and the coordinator's page does not. */
function itemsOf(each: Each, protocol: string): string {
  if (each === "hypotheses")
    return "the hypotheses in focus, or else those still open in the HL, each as `H1: its statement`.";
  if (each === "sources")
    return "the sources that the task has when the stage starts, by number, each as `S1: its title`. An item gets its own source's file.";
  if (typeof each === "string") return "those that the request lists. If it lists none, ask for them first.";
  return (
    `the entries in the output of ${code(each.stage)}, under the heading that ${code(protocol)} names. An ` +
    "entry is a numbered subsection with all its text. Without those it is an outer list item with all that is " +
    "nested in it, or a table's row, with each cell as a line `Column: text`; failing that, any subsection. " +
    "One that is struck out or says only “none” does not count."
  );
}
