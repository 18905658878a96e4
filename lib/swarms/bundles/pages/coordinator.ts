import { FORMAT_RULES } from "@/lib/swarms/compose/assignment";
import { bullets, paragraphs, steps } from "@/lib/tfw/markdown/write";
import { CAPABILITIES } from "@/lib/swarms/platforms";
import { DEFAULT_LIMITS } from "@/lib/swarms/settings";
import { kindOf, writesResult } from "@/lib/swarms/kinds";
import { withLoopsJoined } from "@/lib/swarms/loops";
import type { Gate } from "@/lib/swarms/schema";
import { stageLevels } from "@/lib/swarms/stages";
import { templatePaths } from "@/lib/swarms/templates";
import { withFrontMatter } from "../front-matter";
import type { Plan, PlannedStage } from "../plan";
import { branchSteps } from "./branches";
import { itemSteps } from "./items";
import { code, codeList, table } from "./markdown";
import { reportingSteps } from "./reporting";
import { sourceSteps } from "./sources";

/**
 * The entry point. A skill's body is not inert: Claude Code inlines `@path` and runs !`command` in it. So it
 * holds only names that the swarm's schema restricts, and points to the cards for a person's own words.
 */
export function coordinatorPage(plan: Plan): string {
  const { swarm, entry, layout, platform, stages } = plan;
  const shapes = paragraphs(itemSteps(plan), branchSteps(plan));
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
    shapes && "What is said below of particular stages comes before these general steps.",
    "## Run a stage",
    runningAStage(plan),
    "## Rules for a stage",
    stageRules(plan),
    sourceSteps(plan),
    shapes,
    startingAgents(plan),
    "## Gates",
    GATES,
    stages.some(({ gate }) => gate === "checked") && CHECKED_GATE,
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
    agents.length > 0 &&
      bullets(runTogether(stages).map((ids) => `In multi, run these at once: ${codeList(ids)}.`)),
  );
}

/** The agents that can always start at the same time. Nothing outside a loop keeps step with a stage in it. */
function runTogether(stages: PlannedStage[]): string[][] {
  const nodes = withLoopsJoined(stages);
  const outsideLoops = stageLevels(nodes).map((level) =>
    level.flatMap(({ members }) => members).filter(({ loop }) => !loop),
  );
  return [...outsideLoops, ...nodes.flatMap(({ members }) => stageLevels(members))]
    .map((level) => level.filter((stage) => stage.spawned && !stage.each && !stage.if).map(({ id }) => id))
    .filter((ids) => ids.length > 1);
}

function runningAStage({ swarm, agents }: Plan): string {
  const { handsOver } = kindOf(swarm).bundle;
  return steps([
    `Gather what it works on: ${handsOver}; the context files that its card names; the full files of its ` +
      "inputs; the list of sources; its template; the depth and limits; the rules below. Mention a context file that is missing, and go on.",
    "If the stage is yours, read its card, put the previous Mindset aside, and do what the card says.",
    agents.length > 0 &&
      "If it is an agent's, write all that as a task message and start the agent as described below. Give " +
        "files by path and tell it to read them whole. Add none of your own opinions or conversation, and do " +
        "not repeat the Mindset, which the agent already has.",
    "If the output lacks a section that the card requires, have it repaired once. If it still does, say so.",
    "Write the output, unchanged, to the stage's file in the work folder. Check its citations, as described below. Then go to its gate.",
  ]);
}

function stageRules({ swarm, stages }: Plan): string {
  const result = stages.find((stage) => writesResult(swarm, stage));
  const { rule } = kindOf(swarm).result;
  const gated = (gate: Gate) =>
    stages.some((stage) => stage !== result && !stage.each && stage.gate === gate);
  const hasItems = stages.some(({ each }) => each);
  const other = result ? `, except in ${code(result.id)}` : "";
  return paragraphs(
    "Keep to these in your own stages, and pass them on to an agent word for word, with N and LANGUAGE filled in.",
    bullets([
      `With a template: “${FORMAT_RULES.template}”`,
      gated("human") &&
        `Before a human gate${other}${hasItems ? ", but never for an item" : ""}: “${FORMAT_RULES.questions("N")}”`,
      gated("auto") && `Before an auto gate: “${FORMAT_RULES.noQuestions}”`,
      gated("checked") && `Before a checked gate: “${FORMAT_RULES.noQuestions}”`,
      hasItems && `For an item: “${FORMAT_RULES.noQuestions}”`,
      rule && result && `In ${code(result.id)}: “${rule}”`,
      `Unless the language is English: “${FORMAT_RULES.language("LANGUAGE")}”`,
    ]),
  );
}

function startingAgents({ target, stages, agents, layout, platform }: Plan): string | undefined {
  if (!target.agents || !agents.length) return undefined;
  const blind = agents.filter(({ tools }) => !tools.includes("read")).map(({ name }) => name);
  return paragraphs(
    "## Start a fresh agent",
    target.agents.howToStart(agents),
    stages.some(({ each, spawned }) => each && spawned) && target.agents.howToFanOut,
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
      "`## User Direction`, so that later stages have them. Put `> ` before each line, so that none is read as a " +
      "verdict or an outcome. Then go on.",
    "Revision asked for: run the stage again, with its previous output and the user's note added to what it " +
      "works on. Replace the file, and hold the gate again.",
    "When you resume, ask whether the last file was approved if its gate is human and it does not say.",
  ]),
);

const CHECKED_GATE =
  "A checked gate passes at once unless something is flagged: a required section or a verdict is still " +
  "lacking after the repair, a citation still fails, a deep stage's checklist is not met, the reply was cut off, the stage lacked a " +
  "tool that it needed, or the user has raised a point about it that is not settled. Then name the flag, and " +
  "hold it as a human gate. When you resume, check the last file for flags again.";
