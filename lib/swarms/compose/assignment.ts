import { oneLine } from "@/lib/core/text";
import { kindOf, stageFilePath, writesResult } from "../kinds";
import { gateOf } from "../settings";
import { stageTitle } from "../stages";
import { bullets, paragraphs, quoted } from "@/lib/tfw/markdown/write";
import { citingRules } from "./citing";
import type { StageRequest, TaskMaterial } from "./types";
import { webRules } from "./web-rules";

/** What a task message says so that its reply can be read. A bundle's coordinator passes on the same words. */
export const FORMAT_RULES = {
  questions: (most: number | string) =>
    `A person reads your file before the next stage starts. Ask what only they can answer, at most ${most}, as a numbered list under the heading Guiding Questions.`,
  noQuestions: "Nobody will answer questions. State your assumptions instead.",
  template:
    "Follow the template's headings and table columns, and replace what is in braces. Leave out its guidance and any Mindset lines: your Mindset is the one that you were given.",
  item: "Work only on the item at the end of this message. Other agents have the other items, and a later stage reads them all.",
  nextRound: (judge: string) =>
    `${stageTitle(judge)} sent the last round back. Deal with each of its objections, and keep what was sound. Where the evidence is against an objection, say why.`,
  judgeAgain:
    "You sent the last round back. Say which of your objections have been met, and judge the work as it now stands.",
  language: (name: string) =>
    `Write in ${name}. Keep headings, table columns, ids, checklist items and status words in English, because a program reads them.`,
};

/** The end of the task message: what to work on and within which bounds. */
export function assignmentText(request: StageRequest, hasTemplate: boolean): string {
  const { swarm, material, stage } = request;
  const hypotheses = material.hypotheses.map(
    ({ id, statement, status }) => `${id} (${status}): ${oneLine(statement)}`,
  );
  return paragraphs(
    "# Assignment",
    bullets(subjectOf(material)),
    material.iteration?.focus && `The focus of this iteration:\n\n${quoted(material.iteration.focus)}`,
    material.focus && `What was asked for:\n\n${quoted(material.focus)}`,
    hypotheses.length > 0 && `The hypotheses in focus:\n\n${quoted(bullets(hypotheses))}`,
    material.hypotheses.some(({ status }) => status.endsWith("?")) &&
      "A status with a question mark is a program's guess at unclear wording, and nobody has checked it. Go by what the documents say.",
    `How to work:\n\n${bullets(rulesOf(request, hasTemplate))}`,
    material.followUp
      ? "Now reply to what was asked."
      : `Now write ${oneLine(stageFilePath(swarm, material, stage))}.`,
  );
}

function subjectOf({ task, today, iteration, review }: TaskMaterial) {
  const bounds = iteration?.min && iteration.max ? ` of ${iteration.min} (min) / ${iteration.max} (max)` : "";
  return [
    task ? `Task: ${task.key}, ${oneLine(task.title)}` : "Task: none is chosen",
    today && `Today: ${today}`,
    iteration && `Iteration: ${iteration.number}${bounds}`,
    review && `Under review: ${review.phase ? `the phase ${oneLine(review.phase)}` : "the whole task"}`,
    review?.round && review.round > 1 ? `Round of review: ${review.round}` : undefined,
  ];
}

function rulesOf(request: StageRequest, hasTemplate: boolean) {
  const { swarm, stage, settings, item, round } = request;
  const { depth, limits, language } = settings;
  const concludes = writesResult(swarm, stage);
  return [
    item !== undefined && FORMAT_RULES.item,
    round &&
      `This is round ${round.number}. ${round.judge === stage.id ? FORMAT_RULES.judgeAgain : FORMAT_RULES.nextRound(round.judge)}`,
    depth === "deep"
      ? "Go deep. Look for evidence against each finding, check key claims in a second source, and say what was new rather than merely confirmed."
      : "Stay focused: one pass, on what bears on the decision.",
    stage.tools.includes("read") &&
      `If you have tools for files, open at most ${limits.files} beyond those above.`,
    ...webRules(request),
    ...citingRules(request),
    !concludes &&
      (limits.questions > 0 && gateOf(stage, settings) === "human" && !stage.each
        ? FORMAT_RULES.questions(limits.questions)
        : FORMAT_RULES.noQuestions),
    hasTemplate && FORMAT_RULES.template,
    concludes && kindOf(swarm).result.rule,
    !/^en(-|$)/i.test(language) && FORMAT_RULES.language(languageName(language)),
  ];
}

function languageName(language: string): string {
  try {
    return new Intl.DisplayNames("en", { type: "language" }).of(language) ?? language;
  } catch {
    // Not a language tag, so it is already a name.
    return oneLine(language).slice(0, 40);
  }
}
