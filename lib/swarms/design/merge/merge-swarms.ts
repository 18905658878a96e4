import { parseSwarm, readSwarm, swarmDocumentOf } from "../../parse-swarm";
import { flowErrors } from "../../problems/flow-rules";
import type { Swarm } from "../../schema";
import { stringifyDocument } from "../../stringify-swarm";
import { isSame } from "../../values";
import { readComments, writeComments } from "../comments";
import { rewriteYaml } from "../rewrite-yaml";
import { mapSides, type Ask, type Choice, type Clash, type Sides } from "./clashes";
import { mergeStages } from "./merge-stages";
import { mergeComments, mergeValues } from "./merge-values";

export interface Merge {
  source: string;
  clashes: Clash[];
  /** What the merge had to decide by itself, and what it leaves to be put right. */
  notes: string[];
}

/**
 * Joins two edits of one swarm file, comments included. A clash goes my way until `choices` has its field.
 * Undefined if one of the texts cannot be read as a swarm.
 */
export function mergeSwarms(texts: Sides<string>, choices: Record<string, Choice> = {}): Merge | undefined {
  if (Object.values(texts).some((source) => !parseSwarm(source).swarm)) return undefined;
  if (texts.theirs === texts.base) return { source: texts.mine, clashes: [], notes: [] };

  const clashes: Clash[] = [];
  const ask: Ask = (clash) => {
    let { field } = clash;
    while (clashes.some((other) => other.field === field)) field += " (another)";
    clashes.push({ ...clash, field });
    return choices[field] ?? "mine";
  };

  const files = mapSides(texts, (source) => {
    const { stages, ...settings } = readSwarm(source);
    const comments = readComments(swarmDocumentOf(source));
    return { settings, stages, comments: comments.stages, fileComments: comments.swarm };
  });
  const settings = mergeValues(
    "",
    mapSides(files, (file) => file.settings),
    ask,
  );
  const fileComments = mergeComments(
    "",
    mapSides(files, (file) => file.fileComments),
    ask,
  );
  const { stages, comments, notes } = mergeStages(files, ask);
  const swarm = { ...settings, stages };
  notes.push(...newFlowErrors(swarm, [readSwarm(texts.mine), readSwarm(texts.theirs)]));

  // The saved version supplies the layout, so that the next version differs from it only by my changes.
  const rewritten = rewriteYaml(texts.theirs, swarm);
  const document = swarmDocumentOf(rewritten);
  const wanted = { swarm: fileComments, stages: comments };
  if (isSame(readComments(document), wanted)) return { source: rewritten, clashes, notes };
  writeComments(document, wanted);
  return { source: stringifyDocument(document), clashes, notes };
}

/** Two sound changes can break a swarm together, as do two new loops that overlap. Neither is dropped for it. */
function newFlowErrors(merged: Swarm, sides: Swarm[]): string[] {
  const known = sides.flatMap(flowErrors);
  return flowErrors(merged)
    .filter((message) => !known.includes(message))
    .map((message) => `Together, your changes leave an error, for which Problems has a fix. ${message}`);
}
