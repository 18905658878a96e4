import { stageFilePath } from "../kinds";
import { PROJECT_RULES, resolveStages, stageTitle } from "../stages";
import { templateFor } from "../templates";
import { materialsForQuestion } from "./question";
import type { ContextItem, TextFile, StageRequest, TaskMaterial } from "./types";

/** Something that a stage should get. Without `text`, it could not be found. */
export interface Material {
  kind: ContextItem["kind"];
  source: string;
  label: string;
  path?: string;
  text?: string;
  whyMissing?: string;
  whyCut?: string;
}

const found = (kind: Material["kind"], label: string, { path, text }: TextFile): Material => ({
  kind,
  label,
  source: path,
  text,
});

const wanted = (
  kind: Material["kind"],
  label: string,
  file: TextFile | null,
  whyMissing: string,
): Material => (file ? found(kind, label, file) : { kind, label, source: label, whyMissing });

function underReview({ spec, result, parts = [] }: NonNullable<TaskMaterial["review"]>): Material[] {
  const own = [
    wanted("spec", "TS", spec, "No spec (TS) was found for what is under review."),
    wanted("result", "RF", result, "No report of work (RF) was found for what is under review."),
  ];
  return [
    ...own.filter(({ text }) => text !== undefined || !parts.length),
    ...parts.map((file) => found("file", "Further TS or RF", file)),
  ];
}

function fromLastRound({ stage, round }: StageRequest): Material[] {
  if (!round) return [];
  const { number, judge, draft, objection } = round;
  const input = (label: string, text?: string): Material[] =>
    text === undefined ? [] : [{ kind: "input", label, source: label, text }];
  return [
    ...input(`Your file from round ${number - 1}`, draft),
    ...input(
      `What ${stageTitle(judge)} objected in round ${number - 1}`,
      judge === stage.id ? undefined : objection,
    ),
  ];
}

/** From what changes least to what changes most, which lets a provider cache the start of the message. */
export function materialsOf(request: StageRequest): Material[] {
  const { swarm, stage, material, outputs, skipped = {} } = request;
  if (material.followUp) return materialsForQuestion(request);
  const { review } = material;
  const template = templateFor(swarm.kind, stage, material.templates);
  return [
    ...stage.context.flatMap((path): Material | [] => {
      const text = material.files.find((file) => file.path === path)?.text;
      if (text === undefined && path === PROJECT_RULES) return [];
      return {
        kind: "file",
        label: "Project file",
        source: path,
        text,
        whyMissing: "The project has no such file.",
      };
    }),
    wanted("hl", "HL", material.hl, material.task ? "The task has no framing (HL)." : "No task is chosen."),
    ...material.earlierResults.map((file) => found("res", "Earlier result", file)),
    ...(review ? underReview(review) : []),
    ...resolveStages(swarm)
      .filter(({ id }) => stage.inputs.includes(id))
      .map((input): Material => ({
        kind: "input",
        label: `Output of ${stageTitle(input.id)}`,
        source: stageFilePath(swarm, material, input),
        text: Object.hasOwn(outputs, input.id) ? outputs[input.id] : undefined,
        whyMissing: Object.hasOwn(skipped, input.id)
          ? `${stageTitle(input.id)} was skipped. ${skipped[input.id]}`
          : `${stageTitle(input.id)} has not run yet.`,
      })),
    ...fromLastRound(request),
    ...(template ? [found("template", "Template", template)] : []),
  ];
}

/** What exists in the run but is kept from a fresh agent on purpose. */
export function withheldFrom({ swarm, stage, material, outputs, item }: StageRequest): ContextItem[] {
  const finished = resolveStages(swarm).filter(({ id }) => id !== stage.id && Object.hasOwn(outputs, id));
  const items = finished
    .filter(({ id }) => !stage.inputs.includes(id))
    .map((other): ContextItem => ({
      kind: "input",
      source: stageFilePath(swarm, material, other),
      status: "withheld",
      text: "",
      size: outputs[other.id]?.length ?? 0,
      reason: `${stageTitle(other.id)} is not one of this stage's inputs.`,
    }));
  if (item !== undefined)
    items.push({
      kind: "conversation",
      source: "The other items' outputs",
      status: "withheld",
      text: "",
      size: 0,
      reason: "Each item is worked on alone.",
    });
  if (finished.length || stage.inputs.length)
    items.push({
      kind: "conversation",
      source: "Other agents' Mindsets and conversations",
      status: "withheld",
      text: "",
      size: 0,
      reason: "A fresh agent gets what others wrote, never how they got there.",
    });
  return items;
}
