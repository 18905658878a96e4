import type { Stage } from "../../schema";
import { DEFAULT_TOOLS, defaultFile, stageTitle } from "../../stages";
import { isSame, unique } from "../../values";
import { stagesNamedBy, withStagesRenamed } from "../flow";
import { freeStageId, withInputs } from "../reshape";
import { mapSides, within, type Ask, type Sides } from "./clashes";
import { mergeFlows } from "./merge-flow";
import { mergeLinks } from "./merge-links";
import { mergeOrder } from "./merge-lists";
import { mergeComments, mergeValues } from "./merge-values";
import {
  stageVersionsOf,
  type CommentedStages,
  type StageVersion,
  type StageVersions,
} from "./stage-versions";

type Content = Pick<StageVersion, "fields" | "comments">;

/** `notes` tells of stages that had to be given another name. */
export function mergeStages(files: Sides<CommentedStages>, ask: Ask): CommentedStages & { notes: string[] } {
  const sides = stageVersionsOf(files);
  const lists = mapSides(sides, (side) => [...side.keys()]);
  const merged = new Map<string, Content>();
  for (const key of unique([...lists.theirs, ...lists.mine])) {
    const content = mergeStage(key, sides, ask);
    if (content) merged.set(key, content);
  }
  if (!merged.size) {
    const names = mapSides(files, ({ stages }) => stages.map(({ id }) => id));
    const choice = ask({ field: "stages", mine: names.mine, theirs: names.theirs });
    return { ...(choice === "theirs" ? files.theirs : files.mine), notes: [] };
  }

  const notes = separateNames(merged, sides.theirs);
  const nameOf = (key: string) => merged.get(key)?.fields.id ?? key;
  const order = mergeOrder("stages", [...merged.keys()], lists, ask, nameOf);
  const links = mergeLinks(order, sides, ask, nameOf);
  const flows = mergeFlows(merged, sides, ask);
  // What names a removed stage is left as a problem to settle. It must not pass to another stage of that name.
  const nameInFlow = (key: string) => {
    const removed = !merged.has(key) && (sides.mine.get(key) ?? sides.theirs.get(key) ?? sides.base.get(key));
    const named = [...merged.values()].map(({ fields }) => fields);
    return removed ? freeStageId({ stages: named }, removed.fields.id) : nameOf(key);
  };
  const stages = order.map((key, index): Stage => {
    const { fields } = merged.get(key) as Content;
    const written = [sides.mine, sides.theirs].flatMap((side) => side.get(key)?.stage ?? []);
    // What the files spell out stays spelled out, even where it is the default.
    const file = defaultFile(fields, index);
    return {
      ...fields,
      ...withStagesRenamed(flows.get(key) ?? {}, nameInFlow),
      ...(written.every(({ writes }) => writes === file) && { writes: file }),
      ...(namesInputs(mapSides(sides, (side) => side.get(key)?.stage)) && { inputs: [] }),
    };
  });
  return {
    stages: withInputs(stages, (_, index) => links[index]?.inputs.map(nameOf) ?? []),
    comments: order.map((key) => merged.get(key)?.comments ?? {}),
    notes,
  };
}

function namesInputs({ base, mine, theirs }: Sides<Stage | undefined>): boolean {
  const kept = [mine, theirs].filter((stage) => stage !== undefined);
  return base?.inputs ? kept.every(({ inputs }) => inputs) : kept.some(({ inputs }) => inputs);
}

function mergeStage(key: string, sides: Sides<StageVersions>, ask: Ask): Content | undefined {
  const versions = mapSides(sides, (side) => side.get(key));
  const { base, mine, theirs } = versions;
  const field = within("stages", (base ?? mine ?? theirs)?.fields.id ?? key);
  if (mine && theirs) {
    // A stage that names no tools has the default ones, which either side may have taken away.
    const bothChoseTools = [mine, theirs].every(({ fields }) => !isSame(fields.tools, base?.fields.tools));
    const fields = mapSides(versions, (version = mine) =>
      base && bothChoseTools ? { tools: DEFAULT_TOOLS, ...version.fields } : version.fields,
    );
    const comments = mapSides(versions, (version) => version?.comments ?? {});
    return { fields: mergeValues(field, fields, ask), comments: mergeComments(field, comments, ask) };
  }
  if (!base) return mine ?? theirs;
  if (!isEdited(key, sides.base, mine ? sides.mine : sides.theirs)) return undefined;
  return ask({ field, mine: mine?.stage, theirs: theirs?.stage }) === "theirs" ? theirs : mine;
}

/** Whether a side changed a stage or its comments, connected it to another of the original stages, or named it in a flow. */
function isEdited(key: string, base: StageVersions, side: StageVersions): boolean {
  const [old, now] = [base.get(key), side.get(key)];
  const isConnected = [...side].some(([reader, { stage, inputs }]) => {
    const before = base.get(reader)?.inputs;
    const added =
      before && stage.inputs ? inputs.filter((input) => base.has(input) && !before.includes(input)) : [];
    return reader === key ? added.length > 0 : added.includes(key);
  });
  const isNamedBy = (version?: StageVersion) => !!version && stagesNamedBy(version.flow).includes(key);
  const isNewlyNamed = [...side].some(
    ([other, version]) => isNamedBy(version) && !isNamedBy(base.get(other)),
  );
  const contentOf = (version?: StageVersion) => [version?.fields, version?.flow, version?.comments];
  return isConnected || isNewlyNamed || !isSame(contentOf(old), contentOf(now));
}

/** Of two stages that came to have one name, the one that the saved version has under that name keeps it. */
function separateNames(merged: Map<string, Content>, theirs: StageVersions): string[] {
  const notes: string[] = [];
  for (const [key, content] of merged) {
    const { id } = content.fields;
    const stages = [...merged.values()].map(({ fields }) => fields);
    if (theirs.get(key)?.fields.id === id || stages.filter((stage) => stage.id === id).length === 1) continue;
    const free = freeStageId({ stages }, id);
    merged.set(key, { ...content, fields: { ...content.fields, id: free } });
    notes.push(
      `You each have a stage called ${stageTitle(id)}. Both are kept, and yours is now ${stageTitle(free)}.`,
    );
  }
  return notes;
}
