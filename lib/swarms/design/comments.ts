import { isCollection, isMap, isNode, isScalar, isSeq, type Document, type Node } from "yaml";
import { skeleton } from "../skeleton";

/** A comment's lines, by its place: the JSON of a path such as `["mindset", "text", "after"]`. */
export type Comments = Record<string, string[]>;

/** A swarm file's comments. Each stage has its own, so that they can follow it to another name or position. */
interface FileComments {
  swarm: Comments;
  stages: Comments[];
}

interface Place {
  owner: Pick<Node, "commentBefore" | "comment">;
  side: "commentBefore" | "comment";
}

type Places = Map<string, Place>;

const nameOf = (path: string[], side: "before" | "after") => JSON.stringify([...path, side]);

/** The field that a comment belongs to. It is empty for a comment on the stage or the file as a whole. */
export const fieldOfComment = (place: string) => (JSON.parse(place) as string[]).slice(0, -1);

const joined = (...comments: (string | null | undefined)[]) =>
  comments.filter(Boolean).join("\n") || undefined;

/** The parser gives the comment above a first entry to the collection, where it would stay if the entry moved. */
export function handCommentToFirstEntry(node: unknown): void {
  if (!isCollection(node) || node.flow) return;
  const first = isMap(node) ? node.items[0]?.key : node.items[0];
  if (!isNode(first)) return;
  first.commentBefore = joined(node.commentBefore, first.commentBefore);
  node.commentBefore = undefined;
}

/** Every place in a document that can hold a comment. */
function placesOf(document: Document) {
  const swarm: Places = new Map();
  const stages: Places[] = [];

  /** `label` is what starts the entry's line: its key, or in a list the item itself. */
  function addEntry(places: Places, path: string[], label: Place["owner"], value: unknown) {
    places.set(nameOf(path, "before"), { owner: label, side: "commentBefore" });
    if (!isNode(value)) return;
    if (value !== label) {
      handCommentToFirstEntry(value);
      label.commentBefore = joined(label.commentBefore, value.commentBefore);
      value.commentBefore = undefined;
    }
    places.set(nameOf(path, "after"), { owner: value, side: "comment" });
    if (isMap(value))
      for (const { key, value: field } of value.items)
        if (isScalar(key)) addEntry(places, [...path, skeleton(String(key.value))], key, field);
    if (!isSeq(value)) return;
    for (const item of value.items.filter(isNode)) {
      if (places === swarm && path.join() === "stages") {
        const own: Places = new Map();
        stages.push(own);
        addEntry(own, [], item, item);
        continue;
      }
      const itemPath = [...path, String(item)];
      while (places.has(nameOf(itemPath, "before"))) itemPath.push("again");
      addEntry(places, itemPath, item, item);
    }
  }

  const { contents } = document;
  if (isNode(contents)) {
    document.comment = joined(contents.comment, document.comment) ?? null;
    contents.comment = undefined;
  }
  addEntry(swarm, [], document, contents);
  swarm.set(nameOf([], "after"), { owner: document, side: "comment" });
  return { swarm, stages };
}

export function readComments(document: Document): FileComments {
  const read = (places: Places): Comments =>
    Object.fromEntries(
      [...places].flatMap(([name, { owner, side }]) =>
        owner[side] ? [[name, owner[side].split("\n")]] : [],
      ),
    );
  const { swarm, stages } = placesOf(document.clone());
  return { swarm: read(swarm), stages: stages.map(read) };
}

/** Replaces the document's comments. One whose field is not there goes above the nearest thing that is. */
export function writeComments(document: Document, comments: FileComments): void {
  function write(places: Places, own: Comments = {}) {
    for (const [name, { owner, side }] of places) owner[side] = own[name]?.join("\n");
    for (const [name, lines] of Object.entries(own)) {
      if (places.has(name)) continue;
      const path = fieldOfComment(name);
      while (path.length && !places.has(nameOf(path, "before"))) path.pop();
      const owner = places.get(nameOf(path, "before"))?.owner;
      if (owner) owner.commentBefore = joined(owner.commentBefore, ...lines);
    }
  }
  const { swarm, stages } = placesOf(document);
  write(swarm, comments.swarm);
  stages.forEach((places, index) => write(places, comments.stages[index]));
}
