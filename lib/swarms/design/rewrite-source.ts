import { isMap, isNode, isScalar, isSeq, parseDocument, type Document } from "yaml";
import { parseSwarm } from "../parse-swarm";
import { swarmSchema, type Swarm } from "../schema";
import { stringifyDocument, stringifySwarm } from "../stringify-swarm";
import { isRecord, isSame } from "../values";

/**
 * The file's text after a change made in a form, with its comments and its order of keys kept. A file that
 * cannot be edited in place, such as one with anchors, is written afresh.
 */
export function rewriteSource(source: string, swarm: Swarm): string {
  const before = parseSwarm(source).swarm;
  if (before && isSame(before, swarm)) return source;
  const document: Document = parseDocument(source);
  if (!before || document.errors.length || !isMap(document.contents) || document.contents.flow)
    return stringifySwarm(swarm);
  update(document, document.contents, before, swarm);
  try {
    const text = stringifyDocument(document);
    if (!swarmSchema.safeParse(swarm).success || isSame(parseSwarm(text).swarm, swarm)) return text;
  } catch {
    // An alias has lost its anchor.
  }
  return stringifySwarm(swarm);
}

function update(document: Document, node: unknown, before: unknown, after: unknown): unknown {
  if (node && isSame(before, after)) return node;
  if (isMap(node) && isRecord(before) && isRecord(after)) {
    for (const key of new Set([...Object.keys(before), ...Object.keys(after)])) {
      if (isSame(before[key], after[key])) continue;
      if (after[key] === undefined) node.delete(key);
      else node.set(key, update(document, node.get(key, true), before[key], after[key]));
    }
    return node;
  }
  if (isSeq(node) && Array.isArray(before) && Array.isArray(after)) {
    const old = node.items;
    node.items = after.map((item, index) => {
      const match = counterpart(before, after, index);
      return update(document, old[match], before[match], item);
    });
    return node;
  }
  const fresh = document.createNode(after, { aliasDuplicateObjects: false });
  if (isNode(node))
    Object.assign(fresh, {
      commentBefore: node.commentBefore,
      comment: isScalar(node) ? node.comment : undefined,
    });
  return fresh;
}

const identityOf = (item: unknown) => (isRecord(item) ? item.id : item);

/** Where an item of the new list was in the old one: under its id, or in its place if it was renamed. */
function counterpart(before: unknown[], after: unknown[], index: number): number {
  const found = before.findIndex((item) => identityOf(item) === identityOf(after[index]));
  const replaced = !after.some((item) => identityOf(item) === identityOf(before[index]));
  return found < 0 && replaced ? index : found;
}
