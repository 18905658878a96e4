import { oneLine } from "@/lib/core/text";
import { loopOf, loopsOf } from "../loops";
import { itemsListed } from "../read-items";
import { listOf, resolveStages } from "../stages";
import { inMarks } from "./evidence/section";
import type { StageRequest, TaskMaterial } from "./types";

/** What a preview or a trial puts in place of an item and a last round, which only a run has. */
export interface Sample {
  item?: string;
  objection?: string;
}

export type SampleWork = Pick<StageRequest, "item" | "round">;

export const hypothesisItem = ({ id, statement }: TaskMaterial["hypotheses"][number]) =>
  `${id}: ${oneLine(statement)}`;

/** A title is a stranger's words. Without brackets it is no citation in the heading that its item gets in the stage's file. */
export const sourceItem = ({ id, title }: { id: string; title: string }) =>
  `${id}: ${inMarks(title.replace(/[[\]【】［］()（）]/g, " "), 70)}`;

/** `outputs` are the task's latest stage files. The item is by default the first that they or the task give. */
export function sampleWork(
  { swarm, stage, material, outputs }: Pick<StageRequest, "swarm" | "stage" | "material" | "outputs">,
  { item, objection }: Sample,
): SampleWork {
  const fileOf = (id: string) => (Object.hasOwn(outputs, id) ? outputs[id] : undefined);
  const list = listOf(stage);
  const known = list
    ? itemsListed(fileOf(list.stage) ?? "", list.section)
    : stage.each === "hypotheses"
      ? material.hypotheses.map(hypothesisItem)
      : stage.each === "sources"
        ? (material.sourcesAtStart ?? []).map(sourceItem)
        : [];
  const judge = loopOf(loopsOf(resolveStages(swarm)), stage.id)?.to;
  // The file of a stage with items holds them all, and an item may see only its own.
  const draft = judge === stage.id ? objection : stage.each ? undefined : fileOf(stage.id);
  return {
    item: stage.each && (item ?? known[0]),
    round: judge && objection ? { number: 2, judge, draft, objection } : undefined,
  };
}
