import type { Stage, Swarm } from "../schema";
import { defaultFile, listOf, resolveStages, stageOrder, upstreamOf } from "../stages";
import { isSame, unique } from "../values";
import { kindOf } from "../kinds";
import { loopsOf } from "../loops";
import { flowErrors } from "../problems/flow-rules";
import { withFields, withStagesRenamed } from "./flow";

/** A file that is named after its stage's place is left to the default, so that it follows the stage. */
export const renumberable = ({ stages }: Pick<Swarm, "stages">): Stage[] =>
  stages.map((stage, index) => {
    const { writes, ...rest } = stage;
    return writes === defaultFile(stage, index) ? rest : stage;
  });

export const inputsOf = (swarm: Swarm, id: string) =>
  resolveStages(swarm).find((stage) => stage.id === id)?.inputs ?? [];

const areDefaultInputs = (inputs: string[], before: Stage[]) =>
  inputs.length === before.length && before.every(({ id }) => inputs.includes(id));

/**
 * Gives each stage exactly the inputs wanted for it. A stage that names none reads all before it, so it has to
 * name them once its place would give it others.
 */
export const withInputs = (stages: Stage[], wanted: (stage: Stage, index: number) => string[]): Stage[] =>
  stages.map((stage, index) => {
    const inputs = unique(wanted(stage, index));
    return !stage.inputs && areDefaultInputs(inputs, stages.slice(0, index)) ? stage : { ...stage, inputs };
  });

export function freeStageId({ stages }: { stages: Pick<Stage, "id">[] }, wanted: string): string {
  let id = wanted;
  for (let number = 2; stages.some((stage) => stage.id === id); number++)
    id = `${wanted.slice(0, 29).replace(/[-_]$/, "")}-${number}`;
  return id;
}

/** Puts a stage at `index`. Of the stages after it, `isReader` says which read it. */
function insertStage(
  swarm: Swarm,
  added: Stage,
  { index, inputs, isReader }: { index: number; inputs: string[]; isReader: (id: string) => boolean },
): Swarm {
  const stages = withInputs(renumberable(swarm).toSpliced(index, 0, added), (stage, place) => {
    if (stage === added) return inputs;
    const reads = place > index && (!stage.inputs || isReader(stage.id));
    return [...inputsOf(swarm, stage.id), ...(reads ? [added.id] : [])];
  });
  return { ...swarm, stages };
}

const readsFrom = (swarm: Swarm, input: string) => (id: string) => inputsOf(swarm, id).includes(input);

/**
 * Adds a stage after another, on that stage's branch: it reads that stage and its inputs, and whoever read that
 * stage reads it too. It never goes after the stage that writes the result. Its id must be free. The model may come
 * from another swarm, so whatever in it names a stage is left behind.
 */
export function addStage(swarm: Swarm, { inputs, writes, ...model }: Stage, afterId: string): Swarm {
  const stage = withFields(model, {
    each: listOf(model) ? undefined : model.each,
    if: undefined,
    repeat: undefined,
  });
  const ids = swarm.stages.map(({ id }) => id);
  const result = swarm.stages.find((other) => other.writes === kindOf(swarm).result.file)?.id;
  if (!result && writes === kindOf(swarm).result.file)
    return { ...swarm, stages: [...swarm.stages, { ...stage, writes }] };
  if (result && ids.indexOf(afterId) >= ids.indexOf(result))
    return insertStage(swarm, stage, {
      index: ids.indexOf(result),
      inputs: inputsOf(swarm, result),
      isReader: (id) => id === result,
    });
  const condition = swarm.stages.find(({ id }) => id === afterId)?.if;
  return insertStage(swarm, withFields(stage, { if: condition }), {
    index: ids.indexOf(afterId) + 1,
    inputs: [...inputsOf(swarm, afterId), afterId],
    isReader: readsFrom(swarm, afterId),
  });
}

/**
 * The copy runs beside the stage, with the same inputs and readers and a file of its own. Its id must be free. It gets
 * no `repeat`, since two loops cannot share a stage.
 */
export function duplicateStage(swarm: Swarm, id: string, copyId: string): Swarm {
  const index = swarm.stages.findIndex((stage) => stage.id === id);
  const original = swarm.stages[index];
  if (!original) return swarm;
  const { writes, repeat, ...copy } = original;
  return insertStage(
    swarm,
    { ...copy, id: copyId },
    { index: index + 1, inputs: inputsOf(swarm, id), isReader: readsFrom(swarm, id) },
  );
}

/** A reader's inputs, with those of `skipped` in its place. */
const inputsWithout = (swarm: Swarm, reader: string, skipped: string) =>
  inputsOf(swarm, reader).flatMap((input) =>
    input === skipped ? inputsOf(swarm, skipped).filter((id) => id !== skipped && id !== reader) : input,
  );

/**
 * Whoever read the stage reads its inputs instead, and whoever ran only after it takes over its condition. A loop that
 * began with it begins with its next stage. Items that it listed go with it.
 */
export function removeStage(swarm: Swarm, id: string): Swarm {
  const resolved = resolveStages(swarm);
  const condition = resolved.find((stage) => stage.id === id)?.if;
  const nextInLoop = (judge: string) => {
    const held = loopsOf(resolved).find(({ to }) => to === judge)?.stages;
    return stageOrder(resolved).find((stage) => stage.id !== id && held?.includes(stage.id))?.id ?? judge;
  };
  const others = renumberable(swarm)
    .filter((stage) => stage.id !== id)
    .map((stage) => {
      const ranOnlyAfter = stage.if ? stage.if.stage === id : isSame(inputsOf(swarm, stage.id), [id]);
      return withFields(stage, {
        ...(listOf(stage)?.stage === id && { each: undefined }),
        ...(ranOnlyAfter && { if: condition }),
        ...(stage.repeat?.from === id && { repeat: { ...stage.repeat, from: nextInLoop(stage.id) } }),
      });
    });
  return { ...swarm, stages: withInputs(others, (stage) => inputsWithout(swarm, stage.id, id)) };
}

/** Lists the stages in the order of `ids`. Each reads what it read before. */
export function reorderStages(swarm: Swarm, ids: string[]): Swarm {
  const ordered = renumberable(swarm).toSorted((a, b) => ids.indexOf(a.id) - ids.indexOf(b.id));
  return { ...swarm, stages: withInputs(ordered, ({ id }) => inputsOf(swarm, id)) };
}

/**
 * Moves a stage one place at a time. No link changes, except where a stage overtakes one that it reads: it then
 * reads that stage's inputs, and that stage reads it. It stops where a list, a condition or a loop would break.
 */
export function moveStage(swarm: Swarm, id: string, to: number): Swarm {
  const from = swarm.stages.findIndex((stage) => stage.id === id);
  const stages = renumberable(swarm);
  const index = to > from ? from : from - 1;
  const [first, second] = [stages[index], stages[index + 1]];
  if (from === to || from < 0 || !first || !second) return swarm;
  const turns = canTurnLink(swarm, first.id, second.id);
  const swapped = withInputs(stages.toSpliced(index, 2, second, first), (stage) => {
    if (turns && stage === second) return inputsWithout(swarm, second.id, first.id);
    return [...inputsOf(swarm, stage.id), ...(turns && stage === first ? [second.id] : [])];
  });
  const moved = { ...swarm, stages: swapped };
  return flowErrors(moved).length > flowErrors(swarm).length ? swarm : moveStage(moved, id, to);
}

/** Turning a link round would close a cycle if a longer way joins the two stages too. */
function canTurnLink(swarm: Swarm, source: string, reader: string): boolean {
  const stages = resolveStages(swarm);
  const inputs = inputsOf(swarm, reader);
  return inputs.includes(source) && !inputs.some((input) => upstreamOf(stages, input).has(source));
}

export function renameStage(swarm: Swarm, from: string, to: string): Swarm {
  if (from === to) return swarm;
  const rename = (id: string) => (id === from ? to : id);
  const stages = swarm.stages.map((stage, index) => {
    const { writes, ...rest } = stage;
    const kept = stage.id === from && writes === defaultFile(stage, index) ? rest : stage;
    return {
      ...withStagesRenamed(kept, rename),
      id: rename(stage.id),
      ...(stage.inputs && { inputs: unique(stage.inputs.map(rename)) }),
    };
  });
  return { ...swarm, stages };
}

/** Gives a stage an input, or takes it away. Inputs that are just the stages before it are left to the default. */
export function setInput(swarm: Swarm, id: string, input: string, connected: boolean): Swarm {
  const others = inputsOf(swarm, id).filter((other) => other !== input);
  const wanted = connected ? [...others, input] : others;
  const stages = swarm.stages.map((stage, index) => {
    if (stage.id !== id) return stage;
    const { inputs, ...rest } = stage;
    return areDefaultInputs(wanted, swarm.stages.slice(0, index)) ? rest : { ...rest, inputs: wanted };
  });
  return { ...swarm, stages };
}
