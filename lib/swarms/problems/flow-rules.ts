import { inWords } from "@/lib/tfw/markdown/write";
import { writesResult } from "../kinds";
import { loopOf, loopsOf, withLoopsJoined } from "../loops";
import { listOf, stageTitle, upstreamOf, type ResolvedStage } from "../stages";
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

/** What would keep a swarm that fans out, loops or branches from running. */
export const FLOW_RULES: Rule[] = [
  error("each-unknown-stage", (stage, { stages }) => {
    const list = listOf(stage);
    return (
      list &&
      !earlierStage(stages, stage, list.stage) && {
        message: `${stageTitle(stage.id)} takes its items from ${list.stage}, but no stage before it has that id.`,
        fix: "Name an earlier stage under each",
      }
    );
  }),
  error(
    "each-source",
    ({ id, each }) =>
      each === "sources" && {
        message: `${stageTitle(id)} would run for each source, but tasks have no sources yet.`,
        fix: "Use each: items, and type them when the run starts",
        set: { each: "items" },
      },
  ),
  error(
    "each-with-outcomes",
    ({ id, each, outcomes }) =>
      each &&
      outcomes && {
        message: `${stageTitle(id)} has both each and outcomes, so its items could end with different outcomes.`,
        fix: "Give the outcomes to a later stage that reads all the items",
      },
  ),
  error(
    "each-writes-result",
    (stage, { swarm }) =>
      stage.each &&
      writesResult(swarm, stage) && {
        message: `${stageTitle(stage.id)} would write ${stage.writes} once for each item, but there is only one result.`,
        fix: "Have a later stage that reads all the items write it",
      },
  ),
  error("if-unknown-outcome", (stage, { stages }) => {
    if (!stage.if) return false;
    const { stage: id, outcome } = stage.if;
    const decider = earlierStage(stages, stage, id);
    if (!decider)
      return {
        message: `${stageTitle(stage.id)} depends on the outcome of ${id}, but no stage before it has that id.`,
        fix: "Name an earlier stage under if",
      };
    return (
      !decider.outcomes?.includes(outcome) && {
        message: `${stageTitle(stage.id)} runs only if ${stageTitle(id)} ends with ${outcome}, but ${hasOutcomes(decider)}.`,
        fix: `Add ${outcome} to the outcomes of ${stageTitle(id)}, or choose another`,
      }
    );
  }),
  error(
    "repeat-unknown-outcome",
    (stage) =>
      stage.repeat &&
      !stage.outcomes?.includes(stage.repeat.while) && {
        message: `${stageTitle(stage.id)} repeats while its outcome is ${stage.repeat.while}, but ${hasOutcomes(stage)}.`,
        fix: `Add ${stage.repeat.while} to its outcomes, with one that ends the loop`,
      },
  ),
  error("repeat-goes-nowhere", ({ id, repeat }, { stages }) => {
    if (!repeat || loopsOf(stages).some(({ to }) => to === id)) return false;
    const why = stages.some((other) => other.id === repeat.from)
      ? `a loop can only go back, and ${stageTitle(repeat.from)} does not lead to it`
      : "the swarm has no such stage";
    return {
      message: `${stageTitle(id)} repeats from ${repeat.from}, but ${why}.`,
      fix: "Repeat from a stage whose output reaches it",
    };
  }),
  error("loops-overlap", ({ id }, { stages }) => {
    const loops = loopsOf(stages);
    const own = loops.find(({ to }) => to === id);
    const shared = own?.stages.find((held) => loopOf(loops, held) !== own);
    return (
      !!shared && {
        message: `The loop of ${stageTitle(id)} overlaps another: both hold ${stageTitle(shared)}, and a stage can be in one loop only.`,
        fix: "Join the two loops, or start this one after the other has ended",
      }
    );
  }),
  error("loops-wait-for-each-other", ({ id, repeat }, { stages }) => {
    const held = loopsOf(stages).flatMap((loop) => loop.stages);
    const hasOtherFault = new Set(held).size < held.length || upstreamOf(stages, id).has(id);
    return (
      repeat &&
      !hasOtherFault &&
      upstreamOf(withLoopsJoined(stages), id).has(id) && {
        message: `The loop of ${stageTitle(id)} needs the last round of another loop, which needs its last round too. Neither could end.`,
        fix: "Remove the inputs that lead from one loop into the other",
      }
    );
  }),
];
