import { whySkipped, type End } from "../branches";
import { conditionInWords } from "../design/describe-rewiring";
import { writesResult } from "../kinds";
import { loopsOf } from "../loops";
import { skeleton } from "../skeleton";
import { dependenciesOf, listOf, stageOrder, stageTitle, type ResolvedStage } from "../stages";
import { eachStage, type Rule, type Subject } from "./rule";

/** For every way in which the outcomes can fall, the stages that run. Outcomes that no condition names are one way. */
function possibleRuns(stages: ResolvedStage[]): Set<string>[] {
  let ways = [new Map<string, End>()];
  for (const stage of stageOrder(stages)) {
    const isAskedFor = (outcome: string) =>
      stages.some((other) => other.if?.stage === stage.id && other.if.outcome === outcome);
    const outcomes = new Set(stage.outcomes?.map((one) => (isAskedFor(one) ? one : null)) ?? [null]);
    ways = ways.flatMap((way) => {
      if (whySkipped(stage, (id) => way.get(id)))
        return way.set(stage.id, { isSkipped: true, outcome: null });
      return [...outcomes].map((outcome, index) =>
        (index ? new Map(way) : way).set(stage.id, { isSkipped: false, outcome }),
      );
    });
  }
  return ways.map((way) => new Set([...way].flatMap(([id, { isSkipped }]) => (isSkipped ? [] : id))));
}

type WithRuns = Subject & { runs: Set<string>[] };

const withRuns = (check: Parameters<typeof eachStage<WithRuns>>[0]) => (subject: Subject) =>
  eachStage(check)({ ...subject, runs: possibleRuns(subject.stages) });

const hasOutcome = (stages: ResolvedStage[], id: string, outcome: string) =>
  stages.some((stage) => stage.id === id && stage.outcomes?.includes(outcome));

/** Rules for fan-outs, loops and branches that can run, but not as they were meant to. */
export const BRANCH_RULES: Rule[] = [
  {
    id: "unreachable",
    severity: "warning",
    check: withRuns((stage, { stages, runs }) => {
      const canRun = (id: string) => runs.some((run) => run.has(id));
      // Only the first stage of a dead branch is reported, and an unknown outcome is an error of its own.
      if (canRun(stage.id) || !dependenciesOf(stage).every(canRun)) return false;
      const title = stageTitle(stage.id);
      if (stage.if)
        return (
          hasOutcome(stages, stage.if.stage, stage.if.outcome) && {
            message: `${title} can never run. Its condition is that ${conditionInWords(stage.if)}, and whenever that holds, the stages that it works from are skipped.`,
            fix: "Remove its condition",
            set: { if: undefined },
          }
        );
      const list = listOf(stage);
      return (
        list && {
          message: `${title} can never run. Whenever ${stageTitle(list.stage)} lists its items, all of its inputs are skipped.`,
          fix: `Add ${stageTitle(list.stage)} to its inputs`,
          set: { inputs: [...stage.inputs, list.stage] },
        }
      );
    }),
  },
  {
    id: "result-on-a-branch",
    severity: "warning",
    check: withRuns((stage, { swarm, stages, runs }) => {
      const writing = runs.filter((run) => run.has(stage.id)).length;
      if (!writesResult(swarm, stage) || !writing || writing === runs.length) return false;
      const always = (id: string) => runs.every((run) => run.has(id));
      const anchor =
        stage.inputs.length > 0 &&
        !stage.inputs.some(always) &&
        stages.slice(0, stages.indexOf(stage)).findLast(({ id }) => always(id));
      return {
        message: `Some outcomes skip ${stageTitle(stage.id)}, and such a run ends without ${stage.writes}.`,
        fix: `Have ${stageTitle(stage.id)} run on every branch`,
        set: { if: undefined, ...(anchor && { inputs: [...stage.inputs, anchor.id] }) },
      };
    }),
  },
  {
    id: "outcomes-alike",
    severity: "warning",
    check: eachStage(({ id, outcomes = [], repeat }, { stages }) => {
      const firstLike = (name: string) => outcomes.find((other) => skeleton(other) === skeleton(name));
      const hidden = outcomes.find((name) => firstLike(name) !== name);
      if (!hidden) return false;
      let renamed = "OTHER";
      for (let number = 2; firstLike(renamed); number++) renamed = `OTHER ${number}`;
      return {
        message: `${firstLike(hidden)} and ${hidden} are read alike, so ${stageTitle(id)} can never end with ${hidden}.`,
        fix: `Rename ${hidden} to ${renamed}`,
        set: {
          outcomes: outcomes.map((name) => (name === hidden ? renamed : name)),
          ...(repeat?.while === hidden && { repeat: { ...repeat, while: renamed } }),
        },
        edits: stages.flatMap((other, index) =>
          other.if?.stage === id && other.if.outcome === hidden
            ? { path: ["stages", index, "if", "outcome"], value: renamed }
            : [],
        ),
      };
    }),
  },
  {
    id: "loop-unread",
    severity: "warning",
    check: eachStage(({ id, inputs, repeat }, { stages }) => {
      const loop = repeat && repeat.from !== id && loopsOf(stages).find(({ to }) => to === id);
      return (
        loop &&
        !inputs.some((input) => loop.stages.includes(input)) && {
          message: `${stageTitle(id)} reads nothing that its loop writes, so no new round can satisfy it. The loop would only end at its limit.`,
          fix: `Add ${stageTitle(loop.from)} to its inputs`,
          set: { inputs: [...inputs, loop.from] },
        }
      );
    }),
  },
  {
    id: "unlisted-section",
    severity: "warning",
    check: eachStage((stage, { stages }) => {
      const list = listOf(stage);
      const index = stages.findIndex(({ id }) => id === list?.stage);
      const lister = stages[index];
      if (!list || !lister) return false;
      const { sections, instructions } = lister;
      return (
        ![...sections, instructions].some((text) => skeleton(text).includes(skeleton(list.section))) && {
          message: `${stageTitle(stage.id)} takes its items from the section ${list.section}, but neither the instructions nor the required sections of ${stageTitle(lister.id)} name it. Its agent would have to guess what to list.`,
          fix: `Add ${list.section} to the required sections of ${stageTitle(lister.id)}`,
          edits: [{ path: ["stages", index, "sections"], value: [...sections, list.section] }],
        }
      );
    }),
  },
  {
    id: "branch-on-objection",
    severity: "info",
    check: eachStage(({ id, if: condition }, { stages }) => {
      const { repeat, outcomes } = stages.find((other) => other.id === condition?.stage) ?? {};
      const ending = outcomes?.find((outcome) => outcome !== repeat?.while);
      return (
        condition &&
        condition.outcome === repeat?.while &&
        !!ending && {
          message: `${condition.outcome} starts another round, so ${stageTitle(id)} runs only if a person ends the loop at its limit.`,
          fix: `Run it on ${ending} instead`,
          set: { if: { ...condition, outcome: ending } },
        }
      );
    }),
  },
  {
    id: "outcomes-unused",
    severity: "info",
    check: eachStage(
      ({ id, outcomes, repeat }, { stages }) =>
        outcomes &&
        !repeat &&
        !stages.some((other) => other.if?.stage === id) && {
          message: `No loop or condition uses the outcomes of ${stageTitle(id)}, so a run goes on in the same way whichever it gives.`,
          fix: "Remove its outcomes",
          set: { outcomes: undefined },
        },
    ),
  },
];
