import type { Repeat, Stage, Swarm } from "../schema";
import { skeleton } from "../skeleton";
import { listOf } from "../stages";
import { rewordingsOf } from "./merge/merge-lists";

/** The fields by which a stage fans out, branches and loops. Beside `inputs`, only they can name another stage. */
export const FLOW_FIELDS = ["each", "if", "outcomes", "repeat"] as const;
export type Flow = Pick<Stage, (typeof FLOW_FIELDS)[number]>;

const DEFAULT_ROUNDS = 3;

/** Sets the fields, and leaves out those that are undefined. */
export const withFields = <Target extends object>(target: Target, fields: Partial<Target>) =>
  Object.fromEntries(
    Object.entries({ ...target, ...fields }).filter(([, value]) => value !== undefined),
  ) as Target;

export const stagesNamedBy = (flow: Flow) =>
  [listOf(flow)?.stage, flow.if?.stage, flow.repeat?.from].flatMap((id) => id ?? []);

export function withStagesRenamed<Target extends Flow>(flow: Target, rename: (id: string) => string): Target {
  const list = listOf(flow);
  return {
    ...flow,
    ...(list && { each: { ...list, stage: rename(list.stage) } }),
    ...(flow.if && { if: { ...flow.if, stage: rename(flow.if.stage) } }),
    ...(flow.repeat && { repeat: { ...flow.repeat, from: rename(flow.repeat.from) } }),
  };
}

/** The outcomes with this one among them. A stage needs two, so one that has none gets a second. */
export function outcomesWith(outcome: string, outcomes?: string[]): string[] {
  if (!outcomes) return outcome === "APPROVE" ? [outcome, "REVISE"] : ["APPROVE", outcome];
  return outcomes.includes(outcome) ? outcomes : [...outcomes, outcome];
}

/** The loop that is offered for a stage. By custom its last outcome is the one that objects. */
export const suggestedRepeat = ({ outcomes, repeat }: Flow, from: string): Repeat => ({
  from,
  while: repeat?.while ?? outcomes?.find((outcome) => outcome === "REVISE") ?? outcomes?.at(-1) ?? "REVISE",
  max: repeat?.max ?? DEFAULT_ROUNDS,
});

const mapStages = (swarm: Swarm, change: (stage: Stage) => Stage): Swarm => ({
  ...swarm,
  stages: swarm.stages.map(change),
});

/** Gives a stage a loop and the outcome that it needs, or takes its loop away. */
export const setRepeat = (swarm: Swarm, id: string, repeat?: Repeat) =>
  mapStages(swarm, (stage) =>
    stage.id === id
      ? withFields(stage, {
          outcomes: repeat ? outcomesWith(repeat.while, stage.outcomes) : stage.outcomes,
          repeat,
        })
      : stage,
  );

/** Loops and conditions follow a reworded outcome, and go with a removed one. */
export function setOutcomes(swarm: Swarm, id: string, outcomes: string[]): Swarm {
  const before = swarm.stages.find((stage) => stage.id === id)?.outcomes ?? [];
  const rewordings = rewordingsOf(before, outcomes);
  const follow = (name: string) =>
    outcomes.includes(name) || !before.includes(name) ? name : rewordings.get(name);
  return mapStages(swarm, (stage) => {
    const { repeat, if: condition } = stage;
    if (stage.id === id) {
      const outcome = repeat && follow(repeat.while);
      return withFields(stage, {
        outcomes: outcomes.length ? outcomes : undefined,
        repeat: repeat && outcome ? { ...repeat, while: outcome } : undefined,
      });
    }
    if (condition?.stage !== id) return stage;
    const outcome = follow(condition.outcome);
    return withFields(stage, { if: outcome ? { stage: id, outcome } : undefined });
  });
}

/** What a section is called after its list was reworded. Headings are found whatever their case and punctuation. */
export const followSection = (section: string, before: string[], after: string[]) =>
  [...rewordingsOf(before, after)].find(([old]) => skeleton(old) === skeleton(section))?.[1] ?? section;

/** Stages that take their items from a reworded section follow it. The prompt asks for a removed one all the same. */
export function setSections(swarm: Swarm, id: string, sections: string[]): Swarm {
  const before = swarm.stages.find((stage) => stage.id === id)?.sections ?? [];
  return mapStages(swarm, (stage) => {
    if (stage.id === id) return withFields(stage, { sections: sections.length ? sections : undefined });
    const list = listOf(stage);
    return list?.stage === id
      ? { ...stage, each: { ...list, section: followSection(list.section, before, sections) } }
      : stage;
  });
}
