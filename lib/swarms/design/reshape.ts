import type { Stage, Swarm } from "../schema";
import { defaultFile, RESULT_FILE, resolveStages } from "../stages";
import { unique } from "../values";

/** A file that is named after its stage's place is left to the default, so that it follows the stage. */
const renumberable = ({ stages }: Swarm): Stage[] =>
  stages.map((stage, index) => {
    const { writes, ...rest } = stage;
    return writes === defaultFile(stage, index) ? rest : stage;
  });

const rewire = (stage: Stage, change: (inputs: string[]) => string[]): Stage =>
  stage.inputs ? { ...stage, inputs: unique(change(stage.inputs)) } : stage;

export const inputsOf = (swarm: Swarm, id: string) =>
  resolveStages(swarm).find((stage) => stage.id === id)?.inputs ?? [];

export function freeStageId({ stages }: Pick<Swarm, "stages">, wanted: string): string {
  let id = wanted;
  for (let number = 2; stages.some((stage) => stage.id === id); number++)
    id = `${wanted.slice(0, 29)}-${number}`;
  return id;
}

/**
 * Adds a stage after another, yet before the one that writes the result. Whoever read the stage before it
 * reads it too. Its id must be free.
 */
export function addStage(swarm: Swarm, { inputs, writes, ...stage }: Stage, afterId: string): Swarm {
  const stages = renumberable(swarm);
  const result = stages.findIndex((other) => other.writes === RESULT_FILE[swarm.kind]);
  const concludes = result < 0 && writes === RESULT_FILE[swarm.kind];
  const after = stages.findIndex(({ id }) => id === afterId) + 1;
  const index = concludes ? stages.length : result < 0 ? after : Math.min(after, result);
  const previous = stages[index - 1]?.id;
  const later = stages
    .slice(index)
    .map((other) => rewire(other, (ids) => (!previous || ids.includes(previous) ? [...ids, stage.id] : ids)));
  return {
    ...swarm,
    stages: [...stages.slice(0, index), concludes ? { ...stage, writes } : stage, ...later],
  };
}

/** Whoever read the stage reads its inputs instead. */
export function removeStage(swarm: Swarm, id: string): Swarm {
  const stages = renumberable(swarm).filter((stage) => stage.id !== id);
  return { ...swarm, stages: stages.map((stage) => bypass(swarm, stage, id)) };
}

const bypass = (swarm: Swarm, stage: Stage, id: string) =>
  rewire(stage, (ids) =>
    ids.flatMap((input) =>
      input === id ? inputsOf(swarm, id).filter((next) => next !== id && next !== stage.id) : input,
    ),
  );

/** One place at a time. A stage that overtakes one of its inputs takes that stage's inputs instead. */
export function moveStage(swarm: Swarm, id: string, to: number): Swarm {
  const from = swarm.stages.findIndex((stage) => stage.id === id);
  const stages = renumberable(swarm);
  const index = to > from ? from : from - 1;
  const [first, second] = [stages[index], stages[index + 1]];
  if (from === to || from < 0 || !first || !second) return swarm;
  const swapped = stages.toSpliced(index, 2, bypass(swarm, second, first.id), first);
  return moveStage({ ...swarm, stages: swapped }, id, to);
}

export function renameStage(swarm: Swarm, from: string, to: string): Swarm {
  const rename = (id: string) => (id === from ? to : id);
  const stages = swarm.stages.map((stage, index) => {
    const { writes, ...rest } = stage;
    const kept = stage.id === from && writes === defaultFile(stage, index) ? rest : stage;
    return rewire({ ...kept, id: rename(stage.id) }, (ids) => ids.map(rename));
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
    const before = swarm.stages.slice(0, index);
    const isDefault = wanted.length === index && before.every((other) => wanted.includes(other.id));
    return isDefault ? rest : { ...rest, inputs: wanted };
  });
  return { ...swarm, stages };
}
