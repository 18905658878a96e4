import { inWords } from "@/lib/tfw/markdown/write";
import { countWords } from "../compose/measure";
import { composeSystemPrompt, type PromptPart } from "../compose/system-prompt";
import { kindOf, writesResult } from "../kinds";
import { downstreamOf, stageOrder, stageTitle, upstreamOf } from "../stages";
import { cutToFit, dropContextFiles } from "./cut";
import { eachStage, type Rule } from "./rule";

const CRITICAL_ROLE = /\b(critic|challenge|s[ck]eptic|auditor|adversar|red.team|devil)|критик|скептик/i;

const SHORTER = {
  mindset: "Shorten the Mindset",
  instructions: "Shorten the instructions, or move their detail into required sections and the checklist",
};

/** Rules for a swarm that can run, but would not do what it is for. */
export const METHOD_RULES: Rule[] = [
  {
    id: "critic-in-conversation",
    severity: "warning",
    check: eachStage(
      ({ id, agent, mindset }, { swarm }) =>
        swarm.execution !== "single" &&
        agent === "coordinator" &&
        CRITICAL_ROLE.test(`${id} ${mindset.name}`) && {
          message: `${stageTitle(id)} is a critic inside the coordinator's conversation, where it would be judging a plan that it wrote itself.`,
          fix: "Give it a fresh agent",
          set: { agent: "fresh" },
        },
    ),
  },
  {
    id: "no-result",
    severity: "warning",
    check: eachStage((stage, { swarm, stages }) => {
      const { file, gives } = kindOf(swarm).result;
      return (
        !!gives &&
        stage === stageOrder(stages).at(-1) &&
        !stages.some((other) => writesResult(swarm, other)) && {
          message: `No stage writes ${file}, so a run would end without ${gives}.`,
          fix: `Have ${stageTitle(stage.id)} write ${file}`,
          set: { writes: file },
        }
      );
    }),
  },
  {
    id: "verdicts-in-document",
    severity: "warning",
    check: eachStage(({ id, writes }, { swarm, stages }) => {
      if (swarm.kind !== "document" || writes !== kindOf({ kind: "research" }).result.file) return false;
      const file = stages.some((other) => writesResult(swarm, other)) ? undefined : kindOf(swarm).result.file;
      return {
        message: `${stageTitle(id)} writes ${writes}, but only a research swarm gives verdicts. In a document swarm it is a file like any other.`,
        fix: `Have ${stageTitle(id)} write ${file ?? "a file of its own name"}`,
        set: { writes: file },
      };
    }),
  },
  {
    id: "no-hypotheses",
    severity: "warning",
    check: eachStage(
      ({ id, each }, { swarm }) =>
        each === "hypotheses" &&
        !kindOf(swarm).takesFocus && {
          message: `${stageTitle(id)} runs for each hypothesis in focus, but a ${swarm.kind} has none, so no run could start.`,
          fix: "Have its items typed when the run starts",
          set: { each: "items" },
        },
    ),
  },
  {
    id: "missing-input",
    severity: "warning",
    check: eachStage((stage, { swarm, stages }) => {
      if (!writesResult(swarm, stage)) return false;
      const linked = new Set([stage.id, ...upstreamOf(stages, stage.id), ...downstreamOf(stages, stage.id)]);
      const unread = stages.map(({ id }) => id).filter((id) => !linked.has(id));
      return (
        unread.length > 0 && {
          message: `Nothing from ${inWords(unread.map(stageTitle))} reaches ${stageTitle(stage.id)}, so the result would be written without that work.`,
          fix: `Add ${inWords(unread.map(stageTitle))} to its inputs`,
          set: { inputs: [...stage.inputs, ...unread] },
        }
      );
    }),
  },
  {
    id: "stage-writes-files",
    severity: "warning",
    check: eachStage(
      ({ id, tools }) =>
        tools.includes("write") && {
          message: `${stageTitle(id)} may write files, which lets it change the project before its gate. Stages return text and the coordinator saves it; a run on the board never grants this tool.`,
          fix: "Remove the write tool",
          set: { tools: tools.filter((tool) => tool !== "write") },
        },
    ),
  },
  ...(["mindset", "context", "instructions"] as const).map(wordBudget),
];

function wordBudget(part: PromptPart["id"]): Rule {
  return {
    id: "word-budget",
    severity: "warning",
    check: eachStage((stage, { swarm }) => {
      const { words = 0, budget } =
        composeSystemPrompt(swarm, stage).parts.find(({ id }) => id === part) ?? {};
      if (!budget || words <= budget.max) return false;
      const excess = words - budget.max;
      const field = part === "mindset" ? "directive" : "instructions";
      return {
        message: `The ${part} part of ${stageTitle(stage.id)}'s prompt has ${words} words; the budget is ${budget.max}. In a long prompt, each sentence counts for less.`,
        ...(part === "context"
          ? dropContextFiles(swarm, stage, excess)
          : { fix: SHORTER[part], ...cutToFit(stage, field, excess, countWords) }),
      };
    }),
  };
}
