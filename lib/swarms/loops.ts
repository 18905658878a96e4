import type { Repeat } from "./schema";
import { dependenciesOf, stageOrder, upstreamOf, type Node } from "./stages";

export interface Loop extends Repeat {
  /** The stage that has the `repeat`. Its outcome ends each round. */
  to: string;
  /** Every stage on a way from `from` to `to`, both included. Each round runs them all again. */
  stages: string[];
}

/** A `repeat` that names neither its own stage nor one that leads to it makes no loop. */
export function loopsOf(stages: Node[]): Loop[] {
  return stages.flatMap(({ id: to, repeat }) => {
    if (!repeat) return [];
    const leading = upstreamOf(stages, to).add(to);
    const held = stages
      .map(({ id }) => id)
      .filter((id) => leading.has(id) && (id === repeat.from || upstreamOf(stages, id).has(repeat.from)));
    return held.length ? [{ ...repeat, to, stages: held }] : [];
  });
}

export const loopOf = (loops: Loop[], id: string) => loops.find(({ stages }) => stages.includes(id));

/** The graph with each loop drawn as one node, which has the id of the loop's last stage. */
export function withLoopsJoined<Item extends Node>(stages: Item[]) {
  const loops = loopsOf(stages);
  const nodeOf = (id: string) => loopOf(loops, id)?.to ?? id;
  return [...new Set(stages.map(({ id }) => nodeOf(id)))].map((id) => {
    const members = stages.filter((stage) => nodeOf(stage.id) === id);
    const inputs = members.flatMap(dependenciesOf).map(nodeOf);
    return { id, members, inputs: inputs.filter((input) => input !== id) };
  });
}

/** Like `stageOrder`, but nothing comes between the stages of a loop. One agent can take them in this order. */
export const runOrder = <Item extends Node>(stages: Item[]): Item[] =>
  stageOrder(withLoopsJoined(stages)).flatMap(({ members }) => stageOrder(members));
