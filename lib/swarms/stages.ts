import { capitalised } from "@/lib/core/text";
import { partsOfId } from "./instance-id";
import type { Stage, Swarm, Tool } from "./schema";
import { unique } from "./values";

/** Every preset loads this file, and many projects have none. So unlike any other, it is never called missing. */
export const PROJECT_RULES = "AGENTS.md";

export const DEFAULT_TOOLS: Tool[] = ["read", "search"];

type Optional = "model" | "each" | "if" | "outcomes" | "repeat";

/** A stage with its defaults filled in. `context` holds the swarm's files, then its own. */
export type ResolvedStage = Required<Omit<Stage, Optional>> & Pick<Stage, Optional>;

export type Node = Pick<ResolvedStage, "id" | "inputs" | "each" | "if" | "repeat">;

/** Where a stage's items are listed, if an earlier stage lists them. */
export const listOf = ({ each }: Pick<Stage, "each">) => (typeof each === "object" ? each : undefined);

/** The stages that must end before this one starts: its inputs, and those that its `each` and `if` name. */
export const dependenciesOf = (stage: Node) =>
  unique([...stage.inputs, listOf(stage)?.stage, stage.if?.stage].flatMap((id) => id ?? []));

/** The sections of a stage's output whose lists other stages fan out over. */
export const listedSections = (stages: Pick<Stage, "each">[], id: string) =>
  unique(stages.map(listOf).flatMap((list) => (list?.stage === id ? list.section : [])));

export const defaultFile = ({ id }: Pick<Stage, "id">, index: number) => `${index + 1}_${id}.md`;

/** A review writes into the task's own folder, where DECISION.md and ACCEPTED.md are people's and never an agent's. */
const awayFromDecision = (writes: string, kind?: Swarm["kind"]) =>
  kind === "review" && /^(?:decision|accepted)\.md$/i.test(writes) ? `review/${writes}` : writes;

export function resolveStages(
  swarm: Pick<Swarm, "stages" | "context"> & Partial<Pick<Swarm, "kind">>,
): ResolvedStage[] {
  // Node 20 takes ten times as long to add fields to an object that opens with a spread, and this runs often.
  return swarm.stages.map(({ id, ...stage }, index) => ({
    id,
    ...stage,
    sections: stage.sections ?? [],
    checklist: stage.checklist ?? [],
    context: unique([...swarm.context, ...(stage.context ?? [])]),
    inputs: unique(stage.inputs ?? swarm.stages.slice(0, index).map(({ id }) => id)),
    tools: unique(stage.tools ?? DEFAULT_TOOLS),
    writes: awayFromDecision(stage.writes ?? defaultFile({ id }, index), swarm.kind),
  }));
}

/** "deep_dive" is shown as "Deep dive", and its instance "deep_dive~2.5" as "Deep dive (round 2, item 5)". */
export function stageTitle(id: string): string {
  const { stage, round, item } = partsOfId(id);
  const place = [round && `round ${round}`, item && `item ${item}`].filter(Boolean).join(", ");
  return capitalised(stage.replace(/[-_]/g, " ")) + (place && ` (${place})`);
}

export const agentName = (swarm: Pick<Swarm, "name">, stage: Pick<Stage, "id">) =>
  `${swarm.name}-${stage.id}`;

export const mcpServerOf = (tool: Tool) => (tool.startsWith("mcp:") ? tool.slice("mcp:".length) : undefined);

/** Groups of stages that may run at once, in order. Unknown inputs are ignored; a cycle's stages come last. */
export function stageLevels<Item extends Node>(stages: Item[]): Item[][] {
  const levels: Item[][] = [];
  let waiting = stages;
  while (waiting.length) {
    const pending = new Set(waiting.map(({ id }) => id));
    const ready = waiting.filter((stage) => !dependenciesOf(stage).some((id) => pending.has(id)));
    const level = ready.length ? ready : waiting;
    levels.push(level);
    waiting = waiting.filter((stage) => !level.includes(stage));
  }
  return levels;
}

/** One stage at a time: the file's order, except that a stage waits for its inputs. */
export function stageOrder<Item extends Node>(stages: Item[]): Item[] {
  const ordered: Item[] = [];
  const waiting = [...stages];
  while (waiting.length) {
    const ready = waiting.findIndex((stage) => !waiting.some(({ id }) => dependenciesOf(stage).includes(id)));
    ordered.push(...waiting.splice(Math.max(ready, 0), 1));
  }
  return ordered;
}

/** Every stage that this one depends on, directly or not. It includes the stage itself only in a cycle. */
export function upstreamOf(stages: Node[], id: string): Set<string> {
  const inputsOf = (target: string) => stages.filter((stage) => stage.id === target).flatMap(dependenciesOf);
  const found = new Set(inputsOf(id));
  for (const next of found) for (const input of inputsOf(next)) found.add(input);
  return found;
}

/** Every stage that depends on this one, directly or not. */
export const downstreamOf = (stages: Node[], id: string) =>
  new Set(stages.filter((stage) => upstreamOf(stages, stage.id).has(id)).map((stage) => stage.id));

/** Whether a stage before this one can fetch pages, each of which becomes a source. */
export function mayGainSources(swarm: Swarm, id: string): boolean {
  const stages = resolveStages(swarm);
  const earlier = upstreamOf(stages, id);
  return stages.some((stage) => earlier.has(stage.id) && stage.tools.includes("web-fetch"));
}
