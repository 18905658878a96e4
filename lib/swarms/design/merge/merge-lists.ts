import { unique } from "../../values";
import { mapSides, within, type Ask, type Sides } from "./clashes";

/** Keeps what either side added, and drops what either removed. An entry that both reworded is a clash. */
export function mergeLists(field: string, lists: Sides<string[]>, ask: Ask): string[] {
  const { base, mine, theirs } = lists;
  const removed = base.filter((entry) => !mine.includes(entry) || !theirs.includes(entry));
  const rewordings = mapSides(lists, (list) => rewordingsOf(base, list));
  for (const [entry, myWording] of rewordings.mine) {
    const theirWording = rewordings.theirs.get(entry);
    if (theirWording === undefined || theirs.includes(myWording) || mine.includes(theirWording)) continue;
    const clash = { field: within(field, `“${entry.trim()}”`), mine: myWording, theirs: theirWording };
    const choice = ask({ ...clash, canKeepBoth: true });
    if (choice !== "both") removed.push(choice === "mine" ? theirWording : myWording);
  }
  const kept = unique([...theirs, ...mine]).filter((entry) => !removed.includes(entry));
  return mergeOrder(field, kept, mapSides(lists, unique), ask);
}

/** An entry counts as reworded when a new one stands in its place. */
export function rewordingsOf(base: string[], list: string[]): Map<string, string> {
  const rewordings = new Map<string, string>();
  let next = 0;
  for (const entry of base) {
    const successor = list[next];
    if (list.includes(entry)) next = list.indexOf(entry) + 1;
    else if (successor !== undefined && !base.includes(successor)) {
      rewordings.set(entry, successor);
      next++;
    }
  }
  return rewordings;
}

/**
 * Puts `kept` in order. Two entries change places if either side changed them. Where no order can honour both
 * sides, that is a clash. An entry that only one side has follows the entry that it follows there.
 */
export function mergeOrder(
  field: string,
  kept: string[],
  lists: Sides<string[]>,
  ask: Ask,
  nameOf = (entry: string) => entry,
): string[] {
  const { base, mine, theirs } = mapSides(lists, (list) => list.filter((entry) => kept.includes(entry)));
  const isBefore = (list: string[], a: string, b: string) => list.indexOf(a) < list.indexOf(b);
  const goesBefore = (a: string, b: string) => {
    const isChangedByMe =
      base.includes(a) && base.includes(b) && isBefore(mine, a, b) !== isBefore(base, a, b);
    return isBefore(isChangedByMe ? mine : theirs, a, b);
  };
  const shared = theirs.filter((entry) => mine.includes(entry));
  const ranks = new Map(
    shared.map((entry) => [shared.filter((other) => goesBefore(other, entry)).length, entry]),
  );
  const clash = { field: within(field, "order"), mine: mine.map(nameOf), theirs: theirs.map(nameOf) };
  const order =
    ranks.size === shared.length
      ? shared.flatMap((_, rank) => ranks.get(rank) ?? [])
      : [...(ask(clash) === "theirs" ? theirs : mine)];
  for (const list of [mine, theirs])
    list.forEach((entry, index) => {
      if (!order.includes(entry)) order.splice(order.indexOf(list[index - 1] as string) + 1, 0, entry);
    });
  return order;
}
