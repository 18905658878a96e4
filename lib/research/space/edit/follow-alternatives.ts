import type { Cell, SpaceDimension, SpaceEdit } from "../contracts";
import { headOf, matchAlternative, REMARK } from "../match";
import { markPerhapsRemoved, markRemoved, readRemoval } from "../removal";
import { readLog } from "./outcome-log";
import { ALTERNATIVE_ADDED, sideOf } from "./rejudge";
import type { StageFiles } from "./stage-files";

export type DimensionEdit = Extract<SpaceEdit, { type: "editDimension" }>;

/** Returns the words in which a cell of the dimension goes on meaning what it meant, once the edit is made. */
export function followAlternatives(files: StageFiles, old: SpaceDimension, { alternatives }: DimensionEdit) {
  const names = alternatives.map(({ name }) => name);
  const placeOf = (position: number) => alternatives.findIndex(({ was }) => was === position);
  const goneNames = old.alternatives.filter((name) => !names.includes(name));

  /** The author's words if they still fit. Otherwise the name, with the author's remark. */
  function standingFor(written: string, place: number, oldName: string): string {
    const name = names[place] ?? "";
    const remark = written.slice((written.startsWith(oldName) ? oldName : headOf(written)).length);
    const kept = written === oldName ? [] : [written];
    const renamed = /^$|^ [(—–]/.test(remark) ? [name + remark, name + REMARK + remark.trim()] : [];
    return [...kept, ...renamed].find((words) => matchAlternative(words, names) === place) ?? name;
  }

  return (cell: Cell): string => {
    const { written, alternative } = cell;
    const removal = readRemoval(written);
    if (removal && alternative === null) {
      const place = alternatives.findIndex(
        ({ name, was }) =>
          (was === null || !removal.isSure) && name.toLowerCase() === removal.name.toLowerCase(),
      );
      if (place < 0) return written;
      return removal.isSure ? standingFor(removal.words, place, removal.name) : removal.words;
    }

    const match = matchAlternative(written, names);
    if (alternative === null) {
      // A cell that fitted two must not fall to one only because the other was removed or renamed.
      const rival = goneNames.find((name) => matchAlternative(written, [name]) !== null) ?? goneNames[0];
      const winsByDefault = match !== null && old.alternatives.includes(names[match] ?? "");
      return rival && winsByDefault ? markPerhapsRemoved(written, rival) : written;
    }
    const oldName = old.alternatives[alternative] ?? "";
    if (placeOf(alternative) >= 0) return standingFor(written, placeOf(alternative), oldName);
    return match === null && wasUnmatched(files, cell) ? written : markRemoved(written, oldName);
  };
}

/** Whether the configurations that have these words were all written before their alternative was added. */
function wasUnmatched(files: StageFiles, cell: Cell): boolean {
  const side = sideOf(files.space, cell);
  const noted = readLog(files).filter(
    ({ action, sides }) => action === ALTERNATIVE_ADDED && sides[0] === side,
  );
  const holders = files.space.configurations.filter(({ cells }) =>
    cells.some(({ dimension, written }) => dimension === cell.dimension && written === cell.written),
  );
  return holders.length > 0 && holders.every(({ id }) => noted.some((entry) => entry.id === id));
}
