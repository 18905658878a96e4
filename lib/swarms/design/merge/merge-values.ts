import { diff3Merge } from "node-diff3";
import { isRecord, isSame } from "../../values";
import { fieldOfComment, type Comments } from "../comments";
import { mapSides, within, type Ask, type Sides } from "./clashes";
import { mergeLists } from "./merge-lists";

/** Merges groups key by key, lists entry by entry and texts line by line. Undefined stands for "not set". */
export function mergeValues<Value>(field: string, sides: Sides<Value>, ask: Ask): Value {
  const { base, mine, theirs } = sides;
  if (isSame(mine, theirs) || isSame(base, theirs)) return mine;
  if (isSame(base, mine)) return theirs;

  // An emptied list or group is left out of the file, so a missing one counts as empty.
  if (Array.isArray(mine ?? theirs)) {
    const lists = mapSides(sides, (list) => (list ?? []) as string[]);
    return mergeLists(field, lists, ask) as Value;
  }
  if (isRecord(mine ?? theirs)) {
    const groups = mapSides(sides, (group) => (group ?? {}) as Record<string, unknown>);
    const merged = mergeFields(groups, (key) => within(field, key), ask);
    return (Object.keys(merged).length ? merged : undefined) as Value;
  }
  if (typeof base === "string" && typeof mine === "string" && typeof theirs === "string") {
    const regions = diff3Merge(mine.split("\n"), base.split("\n"), theirs.split("\n"));
    if (regions.every(({ ok }) => ok)) return regions.flatMap(({ ok }) => ok).join("\n") as Value;
  }
  return ask({ field, mine, theirs }) === "theirs" ? theirs : mine;
}

function mergeFields<Value>(groups: Sides<Record<string, Value>>, nameOf: (key: string) => string, ask: Ask) {
  const fields = Object.keys({ ...groups.theirs, ...groups.mine }).flatMap((key) => {
    const values = mapSides(groups, (group) => group[key]);
    const value = mergeValues(nameOf(key), values, ask);
    return value === undefined ? [] : [[key, value] as const];
  });
  return Object.fromEntries(fields);
}

/** Invisible in a clash that shows the line. */
const MARK = "\u2063";

export function mergeComments(field: string, comments: Sides<Comments>, ask: Ask): Comments {
  // A list holds an entry once, but a comment may repeat a line, such as a rule. Marks tell those apart.
  const marked = mapSides(comments, (side) =>
    mapLines(
      side,
      (line, index, lines) =>
        line + MARK.repeat(lines.slice(0, index).filter((earlier) => earlier === line).length),
    ),
  );
  const merged = mergeFields(
    marked,
    (place) => [...fieldOfComment(place), "comment"].reduce(within, field),
    ask,
  );
  return mapLines(merged, (line) => line.replaceAll(MARK, ""));
}

const mapLines = (
  comments: Comments,
  change: (line: string, index: number, lines: string[]) => string,
): Comments =>
  Object.fromEntries(Object.entries(comments).map(([place, lines]) => [place, lines.map(change)]));
