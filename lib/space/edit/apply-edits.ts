import { AppError } from "@/lib/errors";
import { isInForce, isMatched, type Matched } from "../build-space";
import type { SpaceConfiguration, SpaceEdit } from "../contracts";
import { REMARK } from "../match";
import { addConfiguration, setOutcome } from "./configurations";
import { addDimension, editDimension, removeDimension, requireDimension } from "./dimensions";
import { addPair, removePairs, type Wording } from "./pairs";
import { cellsOf, reword } from "./reword";
import type { StageFiles } from "./stage-files";

interface Pick {
  dimension: number;
  alternative: number;
}

/** Applies each edit to the Markdown, together with the outcomes that it changes. */
export function applyEdits(files: StageFiles, edits: SpaceEdit[]): void {
  for (const edit of edits) {
    const before = files.space;
    applyEdit(files, edit);
    if (!readsBack(edit, before, files.space))
      throw new AppError(
        "conflict",
        "This edit cannot be written into the files as they are laid out. Make it in the document itself.",
      );
    // Mapping a cell says what its author meant; it is no new judgement.
    if (edit.type !== "mapCells") rejudge(files, before);
  }
}

/** Dimensions in a list or with a row for each alternative, and choices in prose, are read but cannot be rewritten. */
function readsBack(edit: SpaceEdit, before: Matched, after: Matched): boolean {
  const sizesOf = ({ dimensions }: Matched) => dimensions.map(({ alternatives }) => alternatives.length);
  const leaves = (sizes: number[]) => sizes.toSorted().join() === sizesOf(after).toSorted().join();
  switch (edit.type) {
    case "addDimension":
      return leaves([...sizesOf(before), edit.alternatives.length]);
    case "editDimension":
      return leaves(sizesOf(before).with(edit.dimension, edit.alternatives.length));
    case "removeDimension":
      return after.inferred || leaves(sizesOf(before).toSpliced(edit.dimension, 1));
    case "mapCells":
      return !cellsOf(after).some(
        ({ column, written }) => column === edit.column && written === edit.written,
      );
    default:
      return true;
  }
}

function applyEdit(files: StageFiles, edit: SpaceEdit): void {
  switch (edit.type) {
    case "addDimension":
      return addDimension(files, edit.name, edit.alternatives);
    case "editDimension":
      return editDimension(files, edit);
    case "removeDimension":
      return removeDimension(files, edit.dimension);
    case "addPair":
      assertNewPair(files.space, edit.a, edit.b);
      return addPair(files, wordingOf(files, edit.a), wordingOf(files, edit.b), edit.reason);
    case "removePair":
      if (!files.space.pairs[edit.pair])
        throw new AppError("invalid", `There is no pair at position ${edit.pair}.`);
      return removePairs(files, (_, index) => index === edit.pair);
    case "mapCells":
      return mapCells(files, edit, edit.to);
    case "addConfiguration":
      if (edit.alternatives.length !== files.space.dimensions.length || !edit.alternatives.length)
        throw new AppError("invalid", "A configuration takes one alternative of each dimension.");
      return addConfiguration(
        files,
        edit.alternatives.map((alternative, dimension) => wordingOf(files, { dimension, alternative })),
      );
    case "setOutcome":
      return setOutcome(files, edit.configuration, edit.outcome, edit.reason);
  }
}

function wordingOf(files: StageFiles, { dimension, alternative }: Pick): Wording {
  const { name, alternatives } = requireDimension(files, dimension);
  const written = alternatives[alternative];
  if (written === undefined)
    throw new AppError("invalid", `${name} has no alternative at position ${alternative}.`);
  return { column: name, written };
}

function assertNewPair({ pairs }: Matched, a: Pick, b: Pick): void {
  if (a.dimension === b.dimension)
    throw new AppError("invalid", "A pair takes alternatives of two dimensions.");
  const isListed = pairs
    .filter(isInForce)
    .some((pair) =>
      [a, b].every(({ dimension, alternative }) =>
        [pair.a, pair.b].some((side) => side.dimension === dimension && side.alternative === alternative),
      ),
    );
  if (isListed) throw new AppError("conflict", "That pair is listed already.");
}

function mapCells(files: StageFiles, from: Wording, to: Pick): void {
  const { column, written } = wordingOf(files, to);
  const isIt = (cell: Wording) => cell.column === from.column && cell.written === from.written;
  const mapped = cellsOf(files.space).find(isIt);
  if (!mapped) throw new AppError("invalid", `No cell under "${from.column}" reads "${from.written}".`);
  const elsewhere = mapped.dimension !== to.dimension;
  reword(files, files.space, (cell, inPair) => ({
    written: isIt(cell) ? written + REMARK + cell.written : undefined,
    column:
      elsewhere && cell.column === from.column && (!inPair || isIt(cell))
        ? column + REMARK + cell.column
        : undefined,
  }));
}

/**
 * A configuration falls when it comes to hold a pair, and stands again when its last pair goes. Outcomes that
 * the edit has no bearing on stay as their author gave them.
 */
function rejudge(files: StageFiles, before: Matched): void {
  const earlier = new Map(before.configurations.map((configuration) => [configuration.id, configuration]));
  const hasSurvivors = () => files.space.configurations.some(({ outcome }) => outcome === "survived");
  const judge = ({ id, conflicts }: SpaceConfiguration) => {
    const pair = files.space.pairs[conflicts[0] ?? -1];
    const reason =
      pair && [`${pair.a.written} rules out ${pair.b.written}`, pair.reason].filter(Boolean).join(": ");
    setOutcome(files, id, reason ? "eliminated" : "survived", reason ?? "No pair rules it out");
  };

  for (const configuration of files.space.configurations) {
    const { id, conflicts, cells } = configuration;
    const old = earlier.get(id);
    const fell = conflicts.length > 0 && !old?.conflicts.length && old?.outcome !== "eliminated";
    const freed =
      !conflicts.length &&
      old?.outcome === "eliminated" &&
      old.conflicts.length > 0 &&
      cells.every(isMatched);
    if (fell || freed || (!old && hasSurvivors())) judge(configuration);
  }
  // Once any survivor is named, whatever is not counts as eliminated, so those not yet judged must be now.
  for (const configuration of files.space.configurations)
    if (
      earlier.get(configuration.id)?.outcome === "open" &&
      configuration.outcome === "eliminated" &&
      !configuration.reason
    )
      judge(configuration);
}
