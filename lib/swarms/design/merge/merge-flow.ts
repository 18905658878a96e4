import type { Stage } from "../../schema";
import { listOf } from "../../stages";
import { isSame } from "../../values";
import { FLOW_FIELDS, followSection, stagesNamedBy, withFields, type Flow } from "../flow";
import { mapSides, within, type Ask, type Sides } from "./clashes";
import { rewordingsOf } from "./merge-lists";
import { mergeValues } from "./merge-values";
import type { StageVersions } from "./stage-versions";

type Field = keyof Flow;

/** The merged stages by key, without their flow. */
type Kept = Map<string, { fields: Pick<Stage, "id" | "sections"> }>;

/** Each merged stage's items, condition, outcomes and loop, by key. They name other stages by key too. */
export function mergeFlows(kept: Kept, sides: Sides<StageVersions>, ask: Ask): Map<string, Flow> {
  const flows = new Map(
    [...kept.keys()].map((key) => {
      const fields = FLOW_FIELDS.map((name) => [name, mergeField(key, name, kept, sides, ask)]);
      return [key, withFields<Flow>({}, Object.fromEntries(fields))];
    }),
  );

  // One side may have named an outcome or a section that the other has reworded.
  const outcomeNow = (key: string, outcome: string) =>
    rewordingsOf(sides.base.get(key)?.flow.outcomes ?? [], flows.get(key)?.outcomes ?? []).get(outcome) ??
    outcome;
  const sectionNow = (key: string, section: string) =>
    followSection(section, sides.base.get(key)?.fields.sections ?? [], kept.get(key)?.fields.sections ?? []);
  for (const [key, flow] of flows) {
    const list = listOf(flow);
    if (list) flow.each = { ...list, section: sectionNow(list.stage, list.section) };
    if (flow.if) flow.if = { ...flow.if, outcome: outcomeNow(flow.if.stage, flow.if.outcome) };
    if (flow.repeat) flow.repeat = { ...flow.repeat, while: outcomeNow(key, flow.repeat.while) };
  }
  return flows;
}

/** For a side that removed a stage which is kept after all. What `removeStage` did is undone, and its other edits stay. */
function withRemovalUndone(now: Flow, key: string, base: StageVersions): Flow {
  const old = base.get(key)?.flow ?? {};
  const takenOver = old.if && base.get(old.if.stage)?.flow.if;
  return {
    each: now.each ?? old.each,
    if: now.if && !isSame(now.if, takenOver) ? now.if : old.if,
    repeat: now.repeat && old.repeat ? { ...now.repeat, from: old.repeat.from } : old.repeat,
  };
}

function mergeField(key: string, name: Field, kept: Kept, sides: Sides<StageVersions>, ask: Ask) {
  const old = sides.base.get(key)?.flow[name];
  const values = mapSides(sides, (side) => {
    const version = side.get(key);
    // A side has no say if it lacks the stage.
    if (!version) return old;
    const lacksNamed = stagesNamedBy({ [name]: old }).some((named) => kept.has(named) && !side.has(named));
    return (lacksNamed ? withRemovalUndone(version.flow, key, sides.base) : version.flow)[name];
  });
  const { base, mine, theirs } = values;
  if (isSame(mine, theirs) || isSame(base, theirs)) return mine;
  if (isSame(base, mine)) return theirs;

  // A list or a condition is one choice: my stage with their section would be a third, which nobody made.
  if ((name === "outcomes" || name === "repeat") && base && mine && theirs) {
    const clashes = [];
    const merged = mergeValues(name, values, (clash) => (clashes.push(clash), "mine"));
    if (!clashes.length && !(Array.isArray(merged) && merged.length < 2)) return merged;
  }
  const written = mapSides(sides, (side) => side.get(key)?.stage[name]);
  const field = within(within("stages", kept.get(key)?.fields.id ?? key), name);
  return ask({ field, mine: written.mine, theirs: written.theirs }) === "theirs" ? theirs : mine;
}
