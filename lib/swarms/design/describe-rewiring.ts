import { inWords } from "@/lib/tfw/markdown/write";
import { loopsOf } from "../loops";
import type { Condition, Swarm } from "../schema";
import { listOf, resolveStages, stageTitle, type ResolvedStage } from "../stages";
import { isSame } from "../values";

const titles = (ids: string[]) => inWords(ids.map(stageTitle));

export const conditionInWords = ({ stage, outcome }: Condition) =>
  `${stageTitle(stage)} ends with ${outcome}`;

/** A sentence for each stage whose inputs, items, condition or loop differ, among the stages that both swarms have. */
export function describeRewiring(before: Swarm, after: Swarm): string[] {
  const [oldStages, stages] = [resolveStages(before), resolveStages(after)];
  const shared = stages.map(({ id }) => id).filter((id) => oldStages.some((old) => old.id === id));
  const [oldLoops, loops] = [loopsOf(oldStages), loopsOf(stages)];
  const told = stages.flatMap((stage) => {
    const old = oldStages.find(({ id }) => id === stage.id);
    if (!old) return [];
    const [oldLoop, loop] = [oldLoops, loops].map((all) => all.find(({ to }) => to === stage.id));
    const changes = [
      ...inputChanges(old, stage, shared),
      ...flowChanges(old, stage),
      oldLoop && !loop && "no longer sends work back",
      loop &&
        !isSame(loop.stages.toSorted(), oldLoop?.stages.toSorted()) &&
        `now repeats ${titles(loop.stages)}`,
      loop && oldLoop && loop.while !== oldLoop.while && `now sends work back on ${loop.while}`,
    ].filter(Boolean);
    return changes.length ? `${stageTitle(stage.id)} ${changes.join(", and ")}.` : [];
  });
  const freed = oldLoops
    .filter(({ to }) => !shared.includes(to))
    .flatMap((loop) => loop.stages.filter((id) => shared.includes(id)));
  return freed.length ? [...told, `The loop is gone that repeated ${titles(freed)}.`] : told;
}

function inputChanges(old: ResolvedStage, now: ResolvedStage, shared: string[]) {
  const gained = shared.filter((input) => now.inputs.includes(input) && !old.inputs.includes(input));
  const lost = shared.filter((input) => old.inputs.includes(input) && !now.inputs.includes(input));
  return [
    gained.length > 0 && `now reads ${titles(gained)}`,
    lost.length > 0 && `no longer reads ${titles(lost)}`,
  ];
}

function flowChanges(old: ResolvedStage, now: ResolvedStage) {
  const list = listOf(now);
  return [
    !isSame(listOf(old), list) &&
      (list ? `now takes its items from the section ${list.section}` : "now has one agent, and no items"),
    !isSame(old.if, now.if) &&
      (now.if ? `now runs only if ${conditionInWords(now.if)}` : "no longer has a condition"),
  ];
}
