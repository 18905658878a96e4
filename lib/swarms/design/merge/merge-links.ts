import { upstreamOf } from "../../stages";
import { unique } from "../../values";
import { mapSides, type Ask, type Sides } from "./clashes";
import type { StageVersions } from "./stage-versions";

interface Reader {
  id: string;
  inputs: string[];
}

/** Each merged stage's inputs, by key. Links from the two sides that together form a cycle are a clash. */
export function mergeLinks(
  order: string[],
  sides: Sides<StageVersions>,
  ask: Ask,
  nameOf: (key: string) => string,
): Reader[] {
  const readers = order.map((id) => ({ id, inputs: mergeInputs(id, order, sides) }));
  const links = readers.flatMap(({ id, inputs }) => inputs.map((input) => ({ id, input })));
  const cyclic = links.filter(({ id, input }) => upstreamOf(readers, input).has(id));
  const own = mapSides(sides, (side) =>
    cyclic.filter(({ id, input }) => side.get(id)?.inputs.includes(input)),
  );
  if (own.mine.length === cyclic.length || own.theirs.length === cyclic.length) return readers;

  const told = mapSides(own, (side) => side.map(({ id, input }) => `${nameOf(id)} reads ${nameOf(input)}`));
  const choice = ask({
    field: "stages › inputs, which together make a cycle",
    mine: told.mine,
    theirs: told.theirs,
  });
  const dropped = cyclic.filter((link) => !(choice === "theirs" ? own.theirs : own.mine).includes(link));
  return readers.map(({ id, inputs }) => ({
    id,
    inputs: inputs.filter((input) => !dropped.some((link) => link.id === id && link.input === input)),
  }));
}

function mergeInputs(key: string, order: string[], sides: Sides<StageVersions>): string[] {
  const versions = [sides.theirs, sides.mine].flatMap((side) => side.get(key) ?? []);
  if (versions.every(({ stage }) => !stage.inputs)) return order.slice(0, order.indexOf(key));

  const isStage = (input: string) => Object.values(sides).some((side) => side.has(input));
  return unique(versions.flatMap(({ inputs }) => inputs)).filter((input) => {
    if (isStage(input) && !order.includes(input)) return false;
    // A side that lacks one of the two stages has no say in their link.
    const { base, mine, theirs } = mapSides(sides, (side) =>
      isStage(input) && !side.has(input) ? undefined : side.get(key)?.inputs.includes(input),
    );
    return !base || (mine !== false && theirs !== false);
  });
}
