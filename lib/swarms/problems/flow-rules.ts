import { inWords } from "@/lib/tfw/markdown/write";
import { outcomesWith } from "../design/flow";
import { writesResult } from "../kinds";
import { loopOf, loopsOf, withLoopsJoined } from "../loops";
import type { Swarm } from "../schema";
import { listOf, resolveStages, stageTitle, upstreamOf, type ResolvedStage } from "../stages";
import { eachStage, type Rule } from "./rule";

const earlierStage = (stages: ResolvedStage[], stage: ResolvedStage, id: string) =>
  stages.slice(0, stages.indexOf(stage)).find((other) => other.id === id);

const hasOutcomes = ({ outcomes }: ResolvedStage) =>
  outcomes ? `its outcomes are ${inWords(outcomes)}` : "it has no outcomes";

const error = (id: string, check: Parameters<typeof eachStage>[0]): Rule => ({
  id,
  severity: "error",
  check: eachStage(check),
});

const WITHOUT_ITEMS = { fix: "Have one agent do the whole stage", set: { each: undefined } };
const WITHOUT_CONDITION = { fix: "Remove its condition", set: { if: undefined } };
const WITHOUT_LOOP = { fix: "Remove its loop", set: { repeat: undefined } };

/** What would keep a swarm that fans out, loops or branches from running. */
export const FLOW_RULES: Rule[] = [
  error("each-unknown-stage", (stage, { stages }) => {
    const list = listOf(stage);
    return (
      list &&
      !earlierStage(stages, stage, list.stage) && {
        message: `${stageTitle(stage.id)} takes its items from ${list.stage}, but no stage before it has that id.`,
        ...WITHOUT_ITEMS,
      }
    );
  }),
  error(
    "each-with-outcomes",
    ({ id, each, outcomes }) =>
      each &&
      outcomes && {
        message: `${stageTitle(id)} has both items and outcomes, so its items could end with different outcomes. Those belong to a later stage that reads all the items.`,
        ...WITHOUT_ITEMS,
      },
  ),
  error(
    "each-writes-result",
    (stage, { swarm }) =>
      stage.each &&
      writesResult(swarm, stage) && {
        message: `${stageTitle(stage.id)} would write ${stage.writes} once for each item, but there is only one result. It belongs to a later stage that reads all the items.`,
        ...WITHOUT_ITEMS,
      },
  ),
  error("if-unknown-outcome", (stage, { stages }) => {
    if (!stage.if) return false;
    const { stage: id, outcome } = stage.if;
    const decider = earlierStage(stages, stage, id);
    if (!decider)
      return {
        message: `${stageTitle(stage.id)} depends on the outcome of ${id}, but no stage before it has that id.`,
        ...WITHOUT_CONDITION,
      };
    return (
      !decider.outcomes?.includes(outcome) && {
        message: `${stageTitle(stage.id)} runs only if ${stageTitle(id)} ends with ${outcome}, but ${hasOutcomes(decider)}.`,
        ...(decider.each
          ? WITHOUT_CONDITION
          : {
              fix: `Add ${outcome} to the outcomes of ${stageTitle(id)}`,
              edits: [
                {
                  path: ["stages", stages.indexOf(decider), "outcomes"],
                  value: outcomesWith(outcome, decider.outcomes),
                },
              ],
            }),
      }
    );
  }),
  error(
    "repeat-unknown-outcome",
    (stage) =>
      stage.repeat &&
      !stage.outcomes?.includes(stage.repeat.while) && {
        message: `${stageTitle(stage.id)} repeats while its outcome is ${stage.repeat.while}, but ${hasOutcomes(stage)}.`,
        ...(stage.each
          ? WITHOUT_LOOP
          : {
              fix: `Give it the outcomes ${inWords(outcomesWith(stage.repeat.while, stage.outcomes))}`,
              set: { outcomes: outcomesWith(stage.repeat.while, stage.outcomes) },
            }),
      },
  ),
  error("repeat-goes-nowhere", (stage, { stages }) => {
    const { id, inputs, repeat } = stage;
    if (!repeat || loopsOf(stages).some(({ to }) => to === id)) return false;
    const why = stages.some((other) => other.id === repeat.from)
      ? `a loop can only go back, and ${stageTitle(repeat.from)} does not lead to it`
      : "the swarm has no such stage";
    return {
      message: `${stageTitle(id)} repeats from ${repeat.from}, but ${why}.`,
      ...(earlierStage(stages, stage, repeat.from)
        ? { fix: `Add ${stageTitle(repeat.from)} to its inputs`, set: { inputs: [...inputs, repeat.from] } }
        : WITHOUT_LOOP),
    };
  }),
  error("loops-overlap", ({ id, repeat }, { stages }) => {
    if (!repeat) return false;
    const loops = loopsOf(stages);
    const own = loops.find(({ to }) => to === id);
    const shared = own?.stages.find((held) => loopOf(loops, held) !== own);
    return (
      !!shared && {
        message: `The loop of ${stageTitle(id)} overlaps another: both hold ${stageTitle(shared)}, and a stage can be in one loop only.`,
        ...WITHOUT_LOOP,
      }
    );
  }),
  error("loops-wait-for-each-other", ({ id, repeat }, { stages }) => {
    if (!repeat) return false;
    const held = loopsOf(stages).flatMap((loop) => loop.stages);
    const hasOtherFault = new Set(held).size < held.length || upstreamOf(stages, id).has(id);
    return (
      !hasOtherFault &&
      upstreamOf(withLoopsJoined(stages), id).has(id) && {
        message: `The loop of ${stageTitle(id)} needs the last round of another loop, which needs its last round too. Neither could end.`,
        ...WITHOUT_LOOP,
      }
    );
  }),
];

/** The messages alone, for a reshaping that must know whether it has broken something. */
export function flowErrors(swarm: Swarm): string[] {
  const subject = { swarm, stages: resolveStages(swarm) };
  return FLOW_RULES.flatMap(({ check }) => check(subject)).map(({ message }) => message);
}
