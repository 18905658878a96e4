import { isMap, isNode, isScalar, isSeq, type Document, type YAMLMap } from "yaml";
import { parseSwarm, swarmDocumentOf } from "../parse-swarm";
import { swarmSchema, type Stage, type Swarm } from "../schema";
import { stringifyDocument, stringifySwarm } from "../stringify-swarm";
import { isRecord, isSame } from "../values";
import { handCommentToFirstEntry, readComments, writeComments } from "./comments";
import { matchStages } from "./match-stages";

/** Keys that the designer drops by itself, when they come to say no more than the default. */
const DROPPED_AS_DEFAULT = ["inputs", "writes"];

/**
 * The file's text after a change made in a form, with its comments and its order of keys kept. A file that
 * cannot be edited in place, such as one with anchors, is written afresh with its comments.
 */
export function rewriteYaml(yaml: string, swarm: Swarm): string {
  const before = parseSwarm(yaml).swarm;
  if (!before) return stringifySwarm(swarm);
  if (isSame(before, swarm)) return yaml;
  return editInPlace(yaml, before, swarm) ?? writeAfresh(yaml, before, swarm);
}

function editInPlace(yaml: string, before: Swarm, swarm: Swarm): string | undefined {
  const document = swarmDocumentOf(yaml);
  if (!isMap(document.contents) || document.contents.flow) return undefined;
  update(document, document.contents, before, swarm);
  try {
    const text = stringifyDocument(document);
    return !swarmSchema.safeParse(swarm).success || isSame(parseSwarm(text).swarm, swarm) ? text : undefined;
  } catch {
    // An alias has lost its anchor.
    return undefined;
  }
}

function writeAfresh(yaml: string, before: Swarm, swarm: Swarm): string {
  const comments = readComments(swarmDocumentOf(yaml));
  const stages = matchStages(before.stages, swarm.stages).map(
    (old) => (old && comments.stages[before.stages.indexOf(old)]) ?? {},
  );
  const document = swarmDocumentOf(stringifySwarm(swarm));
  writeComments(document, { ...comments, stages });
  return stringifyDocument(document);
}

function update(document: Document, node: unknown, before: unknown, after: unknown): unknown {
  if (node && isSame(before, after)) return node;
  if (isMap(node) && isRecord(before) && isRecord(after)) {
    for (const key of new Set([...Object.keys(before), ...Object.keys(after)])) {
      if (isSame(before[key], after[key])) continue;
      if (after[key] === undefined) deleteKey(node, key);
      else node.set(key, update(document, node.get(key, true), before[key], after[key]));
    }
    return node;
  }
  if (isSeq(node) && Array.isArray(before) && Array.isArray(after)) {
    handCommentToFirstEntry(node);
    const old = node.items;
    node.items = formerPlaces(before, after).map((place, index) =>
      update(document, old[place], before[place], after[index]),
    );
    return node;
  }
  const fresh = document.createNode(after, { aliasDuplicateObjects: false });
  if (isNode(node)) Object.assign(fresh, { commentBefore: node.commentBefore, comment: node.comment });
  return fresh;
}

function deleteKey(map: YAMLMap, name: string): void {
  const pair = map.items.find(({ key }) => isScalar(key) && key.value === name);
  const comments = [map, pair?.key, pair?.value]
    .filter(isNode)
    .flatMap((node) => [node.commentBefore, node !== map && node.comment]);
  if (DROPPED_AS_DEFAULT.includes(name)) map.commentBefore = comments.filter(Boolean).join("\n") || undefined;
  map.delete(name);
}

/** Where each item of the new list was in the old one, or -1. A reworded entry is known by its place. */
function formerPlaces(before: unknown[], after: unknown[]): number[] {
  // Stages are the only items that have fields.
  if (after.some(isRecord))
    return matchStages(before as Stage[], after as Stage[]).map((old) => before.indexOf(old));
  return after.map((item, index) =>
    before.includes(item) || after.includes(before[index]) ? before.indexOf(item) : index,
  );
}
