import { bullets, paragraphs } from "@/lib/tfw/markdown/write";
import type { TextFile } from "../compose/types";
import { kindOf, writesResult } from "../kinds";
import type { SwarmKind } from "../schema";
import { skeleton } from "../skeleton";
import { stageTitle, type ResolvedStage } from "../stages";

type Templated = Pick<ResolvedStage, "id" | "writes" | "sections" | "checklist" | "each">;

const fileName = ({ writes }: Templated) => writes.slice(writes.lastIndexOf("/") + 1);

/** "2_gather.md" is a "gather" file wherever the stage stands. */
const stemOf = (stage: Templated) => fileName(stage).replace(/^\d+_|\.md$/g, "");

/** Where a project keeps its own template for a stage's file, newer layout first. An item writes only a part of one. */
export function templatePaths(kind: SwarmKind, stage: Templated): string[] {
  if (stage.each) return [];
  if (writesResult({ kind }, stage)) return [`.tfw/templates/${stage.writes}`];
  return [...new Set([fileName(stage), `${stemOf(stage)}.md`])].map(
    (name) => `.tfw/templates/${kind}/${name}`,
  );
}

/** The method's template for the stage's file, if it has the stage's sections; else an outline of those sections. */
export function builtInTemplate(kind: SwarmKind, stage: Templated): string | undefined {
  const ours = kindOf({ kind }).templates.get(stemOf(stage));
  const fits =
    ours && !stage.each && stage.sections.every((section) => skeleton(ours).includes(skeleton(section)));
  const body = fits ? ours : outline(stage);
  const checkpoint =
    stage.checklist.length > 0 &&
    paragraphs("## Checkpoint", bullets(stage.checklist.map((item) => `[ ] ${item}`)));
  return body && `${paragraphs(body.trim(), checkpoint)}\n`;
}

export function templateFor(kind: SwarmKind, stage: Templated, own: TextFile[]): TextFile | undefined {
  const [project] = templatePaths(kind, stage).flatMap((path) => own.filter((file) => file.path === path));
  const text = project ? undefined : builtInTemplate(kind, stage);
  return text ? { path: `built-in ${fileName(stage)}`, text } : project;
}

const outline = ({ id, sections }: Templated) =>
  sections.length
    ? paragraphs(`# ${stageTitle(id)}`, ...sections.map((section) => `## ${section}`))
    : undefined;
