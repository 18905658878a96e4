import { countWords } from "../compose/measure";
import type { Swarm } from "../schema";
import type { ResolvedStage } from "../stages";

/** Up to five last words, and no more than a button has room for. */
const endOf = (text: string) => [...text.split(/\s+/).slice(-5).join(" ")].slice(-60).join("");

/**
 * The fix for a prompt that is too long: the field loses its last sentences, until `measure` has fallen by
 * `excess`. Undefined if not even its first sentence could stay, as then only its author can shorten it.
 */
export function cutToFit(
  { mindset, instructions }: ResolvedStage,
  field: "directive" | "instructions",
  excess: number,
  measure: (text: string) => number,
) {
  const text = (field === "directive" ? mindset.text : instructions).trim();
  let room = measure(text) - excess;
  let end = 0;
  for (const { segment } of new Intl.Segmenter("en", { granularity: "sentence" }).segment(text)) {
    room -= measure(segment);
    if (room < 0) break;
    end += segment.length;
  }
  const kept = text.slice(0, end).trimEnd();
  if (!kept) return undefined;
  return {
    fix: `Cut the ${field} after “…${endOf(kept)}”`,
    set: field === "directive" ? { mindset: { ...mindset, text: kept } } : { instructions: kept },
  };
}

/** Drops context files from the end, the stage's before the swarm's, until `excess` words are saved. */
export function dropContextFiles(swarm: Swarm, stage: ResolvedStage, excess: number) {
  const dropped: string[] = [];
  for (const file of stage.context.toReversed())
    if (countWords(dropped.join(" ")) < excess) dropped.unshift(file);
  const without = (files: string[] = []) => files.filter((file) => !dropped.includes(file));
  const own = without(swarm.stages.find(({ id }) => id === stage.id)?.context);
  const isShared = swarm.context.some((file) => dropped.includes(file));
  const files = dropped.length > 1 ? `the last ${dropped.length} context files` : "the last context file";
  return {
    fix: `Stop loading ${files}${isShared ? ", in every stage" : ""}`,
    set: { context: own.length ? own : undefined },
    edits: isShared ? [{ path: ["context"], value: without(swarm.context) }] : [],
  };
}
