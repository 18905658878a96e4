import { FORMAT_RULES } from "@/lib/swarms/compose/assignment";
import { bullets, paragraphs, steps } from "@/lib/tfw/markdown/write";
import { CAPABILITIES } from "@/lib/swarms/platforms";
import { DEFAULT_LIMITS } from "@/lib/swarms/settings";
import { kindOf, writesResult } from "@/lib/swarms/kinds";
import { stageLevels } from "@/lib/swarms/stages";
import { templatePaths } from "@/lib/swarms/templates";
import { withFrontMatter } from "../front-matter";
import type { Plan, PlannedStage } from "../plan";
import { code, codeList, table } from "./markdown";
import { reportingSteps } from "./reporting";

/**
 * The entry point. A skill's body is not inert: Claude Code inlines `@path` and runs !`command` in it. So it
 * holds only names that the swarm's schema restricts, and points to the cards for a person's own words.
 */
export function coordinatorPage(plan: Plan): string {
  const { swarm, entry, layout, platform } = plan;
  const body = paragraphs(
    `# Coordinate the ${swarm.name} swarm`,
    `You are the coordinator. Read ${code(layout.protocol)} first, then follow the steps below. You write ` +
      "the task's files and nothing else.",
    entry.placeholder ? `The request: ${entry.placeholder}` : "The request is the user's message.",
    "## Settings",
    settings(plan),
    "## Find the work",
    steps(kindOf(swarm).bundle.findingTheWork),
    "## Stages",
    stageTable(plan),
    "A stage whose file is already in the work folder is done: resume at the first missing stage file.",
    "## Run a stage",
    runningAStage(plan),
    "## Rules for a stage",
    stageRules(plan),
    startingAgents(plan),
    "## Gates",
    GATES,
    reportingSteps(plan),
    "## Finish",
    kindOf(swarm).bundle.finishing,
    "Tell the user the outcome, which files you wrote, and whether fresh agents or one agent did the work. Then stop.",
  );
  if (!entry.skill) return `${body}\n`;
  const description = `Coordinates the ${swarm.name} swarm in ${CAPABILITIES[platform].title}, and in no other tool. Use when the user asks for this swarm.`;
  return withFrontMatter({ name: entry.skill, description }, body);
}

function settings({ swarm, agents }: Plan): string {
  const setting = (own: string | number | undefined, key: string, fallback: string | number) =>
    own === undefined ? `${code(key)}, else ${fallback}` : `${own}`;
  const limit = (name: keyof typeof DEFAULT_LIMITS, key: string) =>
    setting(swarm.limits?.[name], key, DEFAULT_LIMITS[name]);

  return paragraphs(
    "Keys named here are in `.tfw/project_config.yaml`, which may not exist. Where a key occurs twice, take " +
      "the one under `research`.",
    bullets([
      agents.length > 0
        ? "Execution: `--single` or `--multi` in the request, else `execution_model`, else " +
          `${swarm.execution ?? "auto"}. In multi, a stage that has an agent runs as that agent. In single, you ` +
          "run every stage yourself. Auto is multi if you can start sub-agents, and single otherwise."
        : "Execution: single, whatever `execution_model` says, as this bundle has no agents. You run every " +
          "stage yourself.",
      `Depth: \`--focused\` or \`--deep\` in the request, else ${setting(swarm.depth, "default_mode", "focused")}. ` +
        "A focused stage makes one pass. A deep stage looks for counter-evidence and loops until its checklist " +
        `is met, at most ${swarm.limits?.loops ?? DEFAULT_LIMITS.loops} times.`,
      `Files that a stage may read: ${limit("files", "max_files_per_stage")}.`,
      `Web searches that it may make: ${limit("searches", "max_web_queries_per_stage")}.`,
      `Questions that it may ask: ${limit("questions", "max_questions_per_turn")}.`,
      "Language of the files: `content_language`, else the user's.",
    ]),
  );
}

function stageTable({ swarm, stages, layout, agents }: Plan): string {
  const templates = (stage: PlannedStage) =>
    codeList([...templatePaths(swarm.kind, stage), ...(stage.template ? [layout.template(stage.id)] : [])]);
  const together = stageLevels(stages)
    .map((level) => level.filter(({ spawned }) => spawned).map(({ id }) => id))
    .filter((ids) => ids.length > 1);

  return paragraphs(
    `Run each stage once its inputs have passed their gates. Its card is ${code(layout.card("STAGE"))}.`,
    table(
      ["Stage", "Agent", "Inputs", "Writes", "Gate", "Template: the first that exists, if any"],
      stages.map((stage) => [
        stage.id,
        stage.spawned ? code(stage.spawned.name) : "you",
        stage.inputs.join(", ") || "none",
        code(stage.writes),
        stage.gate,
        templates(stage),
      ]),
    ),
    agents.length > 0 && bullets(together.map((ids) => `In multi, run these at once: ${codeList(ids)}.`)),
  );
}

function runningAStage({ swarm, agents }: Plan): string {
  const { handsOver } = kindOf(swarm).bundle;
  return steps([
    `Gather what it works on: ${handsOver}; the context files that its card names; the full files of its ` +
      "inputs; its template; the depth and limits; the rules below. Mention a context file that is missing, and go on.",
    "If the stage is yours, read its card, put the previous Mindset aside, and do what the card says.",
    agents.length > 0 &&
      "If it is an agent's, write all that as a task message and start the agent as described below. Give " +
        "files by path and tell it to read them whole. Add none of your own opinions or conversation, and do " +
        "not repeat the Mindset, which the agent already has.",
    "If the output lacks a section that the card requires, have it repaired once. If it still does, say so.",
    "Write the output, unchanged, to the stage's file in the work folder. Then go to its gate.",
  ]);
}

function stageRules({ swarm, stages }: Plan): string {
  const result = stages.find((stage) => writesResult(swarm, stage));
  const { rule } = kindOf(swarm).result;
  const gated = (gate: string) => stages.some((stage) => stage !== result && stage.gate === gate);
  const other = result ? `, except in ${code(result.id)}` : "";
  return paragraphs(
    "Keep to these in your own stages, and pass them on to an agent word for word, with N and LANGUAGE filled in.",
    bullets([
      `With a template: “${FORMAT_RULES.template}”`,
      gated("human") && `Before a human gate${other}: “${FORMAT_RULES.questions("N")}”`,
      gated("auto") && `Before an auto gate: “${FORMAT_RULES.noQuestions}”`,
      rule && result && `In ${code(result.id)}: “${rule}”`,
      `Unless the language is English: “${FORMAT_RULES.language("LANGUAGE")}”`,
    ]),
  );
}

function startingAgents({ target, agents, layout, platform }: Plan): string | undefined {
  if (!target.agents || !agents.length) return undefined;
  const blind = agents.filter(({ tools }) => !tools.includes("read")).map(({ name }) => name);
  return paragraphs(
    "## Start a fresh agent",
    target.agents.howToStart(agents),
    bullets([
      blind.length > 0 &&
        `These cannot read files, so paste each file's full text for them: ${codeList(blind)}.`,
      "If you have no way to start sub-agents at all, say so and fall back to single.",
      "If you can start sub-agents but a stage's agent is still missing, stop: its file did not load. Point the user " +
        `to ${code(layout.install(platform))} and offer \`--single\`. Never let a general agent stand in for it.`,
    ]),
  );
}

const GATES = paragraphs(
  "An auto gate passes at once. At a human gate, show the stage's main findings and its questions, then end " +
    "your turn and wait. Never approve on the user's behalf.",
  bullets([
    "Approved: add the user's answers and notes to the end of the stage's file, in their own words, under " +
      "`## User Direction`, so that later stages have them. Then go on.",
    "Revision asked for: run the stage again, with its previous output and the user's note added to what it " +
      "works on. Replace the file, and hold the gate again.",
    "When you resume, ask whether the last file was approved if its gate is human and it does not say.",
  ]),
);
