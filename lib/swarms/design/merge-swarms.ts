import type { Stage, Swarm } from "../schema";
import { isRecord, isSame } from "../values";

/** A field that both sides changed, each in its own way. Undefined stands for "removed". */
interface Clash {
  /** Such as `stages › gather › instructions`. */
  field: string;
  mine: unknown;
  theirs: unknown;
}

const idsOf = ({ stages }: Swarm) => stages.map(({ id }) => id);

const byId = (swarm: Swarm) => ({
  ...swarm,
  stages: Object.fromEntries(swarm.stages.map((stage) => [stage.id, stage])),
});

/** Joins two edits of one swarm, field by field. A clash goes my way unless its field is in `takeTheirs`. */
export function mergeSwarms(base: Swarm, mine: Swarm, theirs: Swarm, takeTheirs: readonly string[] = []) {
  const clashes: Clash[] = [];

  function merge(path: string[], base: unknown, mine: unknown, theirs: unknown): unknown {
    if (isSame(mine, theirs) || isSame(base, theirs)) return mine;
    if (isSame(base, mine)) return theirs;
    if (isRecord(mine) && isRecord(theirs)) {
      const fieldOf = (side: unknown, key: string) =>
        isRecord(side) && Object.hasOwn(side, key) ? side[key] : undefined;
      const fields = Object.keys({ ...mine, ...theirs }).map((key) => [
        key,
        merge([...path, key], fieldOf(base, key), fieldOf(mine, key), fieldOf(theirs, key)),
      ]);
      return Object.fromEntries(fields.filter(([, value]) => value !== undefined));
    }
    const field = path.join(" › ");
    clashes.push({ field, mine, theirs });
    return takeTheirs.includes(field) ? theirs : mine;
  }

  const merged = merge([], byId(base), byId(mine), byId(theirs)) as ReturnType<typeof byId>;
  const stages = new Map<string, Stage>(Object.entries(merged.stages));
  const [leader, follower] = isReordered(base, mine) ? [mine, theirs] : [theirs, mine];
  const order = idsOf(leader);
  idsOf(follower).forEach((id, index, ids) => {
    if (!order.includes(id)) order.splice(order.indexOf(ids[index - 1] ?? "") + 1, 0, id);
  });
  const kept = order.flatMap((id) => stages.get(id) ?? []);
  // Each side may have removed the stages that the other kept.
  return { swarm: { ...merged, stages: kept.length ? kept : mine.stages } satisfies Swarm, clashes };
}

function isReordered(base: Swarm, edited: Swarm): boolean {
  const shared = (a: Swarm, b: Swarm) => idsOf(a).filter((id) => idsOf(b).includes(id));
  return !isSame(shared(base, edited), shared(edited, base));
}
