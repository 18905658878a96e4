import { isMatched, type Matched } from "../build-space";
import type { Cell, SpaceConfiguration, SpaceEdit } from "../contracts";
import { readRemoval } from "../removal";
import { editOf, readLog, writeLog, type Entry } from "./outcome-log";
import type { StageFiles } from "./stage-files";

const PAIR_ADDED = "Pair added";
const PAIR_REMOVED = "Pair removed";
const ALTERNATIVE_REMOVED = "Alternative removed";
/** Notes that a cell was unmatched until this alternative was added, and so would be again without it. */
export const ALTERNATIVE_ADDED = "Alternative added";

/** What rules a configuration out: a pair that it holds, or an alternative that is gone. */
type Ground = Pick<Entry, "action" | "sides" | "reason">;

export function sideOf({ dimensions }: Matched, cell: Cell): string {
  const dimension = dimensions[cell.dimension ?? -1];
  const name = dimension?.alternatives[cell.alternative ?? -1] ?? readRemoval(cell.written)?.name;
  return `${dimension?.name ?? cell.column} = ${name ?? "any"}`;
}

function groundsOf(space: Matched, configuration: SpaceConfiguration | undefined): Ground[] {
  const { cells = [], conflicts = [] } = configuration ?? {};
  return [
    ...cells
      .filter(({ removed }) => removed)
      .map((cell) => ({ action: ALTERNATIVE_REMOVED, sides: [sideOf(space, cell)], reason: "" })),
    ...conflicts
      .flatMap((position) => space.pairs[position] ?? [])
      .map(({ a, b, reason }) => ({
        action: PAIR_ADDED,
        sides: ((a.dimension ?? 0) < (b.dimension ?? 0) ? [a, b] : [b, a]).map((side) => sideOf(space, side)),
        reason,
      })),
  ];
}

const isSame = (a: Omit<Ground, "reason">) => (b: Omit<Ground, "reason">) => editOf(a) === editOf(b);
const missingFrom = (others: Ground[], grounds: Ground[]) =>
  grounds.filter((ground, at) => !others.some(isSame(ground)) && grounds.findIndex(isSame(ground)) === at);

/**
 * Records each ground that an edit gives a configuration or takes from it. Where the table has the opposite
 * change, that row is taken away instead, which is why an edit and its inverse leave nothing behind.
 */
export function rejudge(files: StageFiles, unedited: Matched, edit: SpaceEdit): void {
  const after = files.space;
  const { before, log } = withNewNames(unedited, after, readLog(files), edit);
  const earlier = new Map(before.configurations.map((configuration) => [configuration.id, configuration]));
  const hasSurvivors = after.configurations.some(({ outcome }) => outcome === "survived");

  for (const configuration of after.configurations) {
    const { id, outcome, cells } = configuration;
    const old = earlier.get(id);
    const [had, has] = [groundsOf(before, old), groundsOf(after, configuration)];
    const removals = [...had, ...has].filter(({ action }) => action === ALTERNATIVE_REMOVED);
    // Mapping a cell says what its author meant. It is a new judgement only for a cell that had lost its alternative.
    if (edit.type === "mapCells" && !missingFrom(has, removals).length) continue;
    if (!old && (hasSurvivors || outcome === "eliminated"))
      log.push({ id, outcome: "survived", action: "Added", sides: [], reason: "" });

    const take = (wanted: (entry: Entry) => boolean) => {
      const found = log.filter((entry) => entry.id === id && wanted(entry));
      for (const entry of found) log.splice(log.indexOf(entry), 1);
      return found.length > 0;
    };
    // A removed alternative's pairs are inactive until it is back, and count as neither removed nor added.
    const isResting = ({ action, sides }: Ground) =>
      action === PAIR_ADDED && removals.some((removal) => sides.includes(removal.sides[0] ?? ""));
    const lost = missingFrom(has, had).filter((ground) => !isResting(ground));
    const gained = missingFrom(had, has).filter((ground) => !isResting(ground));

    for (const ground of lost) {
      const wasByEdit = take(isSame(ground));
      // A removed pair only corrects what the author said, so its row goes first and every other outranks it.
      if (ground.action === PAIR_ADDED && !wasByEdit)
        log.unshift({ ...ground, id, outcome: undefined, action: PAIR_REMOVED });
      if (ground.action === ALTERNATIVE_REMOVED && edit.type !== "editDimension")
        take(({ action, sides }) => action === PAIR_ADDED && sides.includes(ground.sides[0] ?? ""));
    }
    for (const ground of gained)
      if (!take(isSame({ ...ground, action: PAIR_REMOVED })))
        log.push({ ...ground, id, outcome: "eliminated" });

    if ([...lost, ...gained].some(({ action }) => action === PAIR_ADDED)) {
      const own = log.filter((entry) => entry.id === id);
      // A guessed "survived" must not become a fact because a pair was removed.
      const isJudged = outcome === "eliminated" || (outcome === "survived" && configuration.sure);
      const isFreed = isJudged && cells.every(isMatched) && !missingFrom(own, has).length;
      for (const entry of own)
        if (entry.action === PAIR_REMOVED) entry.outcome = isFreed ? "survived" : undefined;
    }

    if (edit.type !== "editDimension" && edit.type !== "removeDimension") continue;
    const chosen = cells.map((cell) => sideOf(after, cell));
    take(({ action, sides }) => action === ALTERNATIVE_ADDED && !chosen.includes(sides[0] ?? ""));
    if (edit.type === "editDimension")
      for (const [at, cell] of cells.entries()) {
        const was = old?.cells[at];
        const isNew =
          cell.dimension === edit.dimension && edit.alternatives[cell.alternative ?? -1]?.was === null;
        if (isNew && was && !isMatched(was) && !was.removed)
          log.push({
            id,
            outcome: undefined,
            action: ALTERNATIVE_ADDED,
            sides: [sideOf(after, cell)],
            reason: "",
          });
      }
  }
  writeLog(files, log);
}

/** The space before an edit and the table's rows, in the names that the edit has given. */
function withNewNames(before: Matched, after: Matched, log: Entry[], edit: SpaceEdit) {
  if (edit.type !== "editDimension") return { before, log };
  const [old, now] = [before.dimensions[edit.dimension], after.dimensions[edit.dimension]];
  if (!old || !now) return { before, log };
  const alternatives = old.alternatives.map(
    (name, at) => now.alternatives[edit.alternatives.findIndex(({ was }) => was === at)] ?? name,
  );
  const rename = (side: string) => {
    if (!side.startsWith(`${old.name} = `)) return side;
    const name = side.slice(`${old.name} = `.length);
    return `${now.name} = ${alternatives[old.alternatives.indexOf(name)] ?? name}`;
  };
  return {
    before: { ...before, dimensions: before.dimensions.with(edit.dimension, { ...now, alternatives }) },
    log: log.map((entry) => ({ ...entry, sides: entry.sides.map(rename) })),
  };
}
