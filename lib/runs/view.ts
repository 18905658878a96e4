import type { EventOf, PlannedStage, RunEvent, RunStatus, StageStatus, Usage, WaitingFor } from "./events";

type Fields<Type extends RunEvent["type"]> = Omit<EventOf<Type>, "type" | "at" | "stage" | "attempt">;

export interface ToolCallView extends Fields<"tool.called"> {
  /** Null until the tool has returned. */
  output: string | null;
  failed: boolean;
  /** An earlier attempt made the call, and this one goes on from its result. */
  isEarlier?: boolean;
  /** How many characters of the result the model still gets, once it has been dropped to fit the window. */
  kept?: number;
  startedAt: string;
  endedAt: string | null;
}

export interface AttemptView extends Fields<"attempt.started">, Required<Fields<"attempt.ended">> {
  number: number;
  reasoning: string;
  tools: ToolCallView[];
  startedAt: string;
  endedAt: string | null;
}

export interface StageView extends PlannedStage {
  status: StageStatus;
  waitingFor: WaitingFor | null;
  message: string | null;
  outcome: string | null;
  /** Whether another round follows its gate. Null for a stage with outcomes means that a person must say. */
  repeats: boolean | null;
  /** Oldest first. A gate covers the last one. */
  attempts: AttemptView[];
  decisions: EventOf<"gate.decided">[];
  /** Whether its output has become the task's file at `path`. */
  written: boolean;
}

export interface RunView {
  status: RunStatus;
  /** Every instance: rounds in their order, and items right after the instance that holds them. */
  stages: StageView[];
  /** Where each id is in `stages`, so that an event need not search a run of many items. */
  places: ReadonlyMap<string, number>;
}

export const EMPTY_RUN: RunView = { status: "queued", stages: [], places: new Map() };

/** Live, finished and replayed runs are all `events.reduce(applyEvent, EMPTY_RUN)`. Untouched parts keep their identity. */
export function applyEvent(run: RunView, event: RunEvent): RunView {
  if (event.type === "run.created") return withStages(run, event.stages.map(newStage));
  if (event.type === "stages.added") {
    const at = (run.places.get(event.after) ?? run.stages.length) + 1;
    return withStages(run, run.stages.toSpliced(at, 0, ...event.stages.map(newStage)));
  }
  if (event.type === "run.status") return { ...run, status: event.status };
  const place = run.places.get(event.stage) ?? -1;
  const stage = run.stages[place];
  return stage ? { ...run, stages: run.stages.with(place, applyToStage(stage, event)) } : run;
}

const withStages = (run: RunView, stages: StageView[]): RunView => ({
  ...run,
  stages,
  places: new Map(stages.map(({ id }, place) => [id, place])),
});

const newStage = (stage: PlannedStage): StageView => ({
  ...stage,
  status: "queued",
  waitingFor: null,
  message: null,
  outcome: null,
  repeats: null,
  attempts: [],
  decisions: [],
  written: false,
});

function applyToStage(stage: StageView, event: Extract<RunEvent, { stage: string }>): StageView {
  switch (event.type) {
    case "stage.status":
      return { ...stage, status: event.status, waitingFor: event.waitingFor, message: event.message };
    case "stage.outcome":
      return { ...stage, outcome: event.outcome, repeats: event.repeats };
    case "gate.decided":
      return { ...stage, decisions: [...stage.decisions, event] };
    case "file.written":
      return { ...stage, written: true, path: event.path };
    case "attempt.started":
      return { ...stage, attempts: [...stage.attempts, newAttempt(event)] };
    default: {
      const apply = (one: AttemptView) =>
        one.number === event.attempt ? applyToAttempt(one, event, stage) : one;
      return { ...stage, attempts: stage.attempts.map(apply) };
    }
  }
}

function newAttempt({
  attempt,
  reason,
  model,
  by,
  system,
  context,
  at,
}: EventOf<"attempt.started">): AttemptView {
  return {
    number: attempt,
    reason,
    model,
    by,
    system,
    context,
    status: "running",
    output: "",
    reasoning: "",
    tools: [],
    error: null,
    usage: null,
    cost: null,
    flags: [],
    evidence: null,
    questions: [],
    writtenBy: [],
    startedAt: at,
    endedAt: null,
  };
}

function applyToAttempt(attempt: AttemptView, event: RunEvent, { attempts }: StageView): AttemptView {
  switch (event.type) {
    case "output":
      return { ...attempt, output: attempt.output + event.text };
    case "reasoning":
      return { ...attempt, reasoning: attempt.reasoning + event.text };
    case "tool.called": {
      const { call, tool, input, at } = event;
      const called = { call, tool, input, output: null, failed: false, startedAt: at, endedAt: null };
      return { ...attempt, tools: [...attempt.tools, called] };
    }
    case "tool.returned": {
      const { call, output, failed, at } = event;
      const close = (tool: ToolCallView) =>
        tool.call === call && !tool.endedAt ? { ...tool, output, failed, endedAt: at } : tool;
      return { ...attempt, tools: attempt.tools.map(close) };
    }
    case "tool.dropped": {
      const drop = (tool: ToolCallView) => (tool.call === event.call ? { ...tool, kept: event.kept } : tool);
      return { ...attempt, tools: attempt.tools.map(drop) };
    }
    case "attempt.resumed": {
      const returned = attempts.flatMap(({ tools }) => tools).filter(({ endedAt }) => endedAt);
      const tools = event.calls.flatMap((id) => returned.findLast(({ call }) => call === id) ?? []);
      return { ...attempt, tools: tools.map(({ kept, ...tool }) => ({ ...tool, isEarlier: true })) };
    }
    case "attempt.ended": {
      const { status, error, usage, cost, flags, questions, output = attempt.output, at } = event;
      const context = event.context ?? attempt.context;
      const ended = { status, error, usage, cost, flags, questions, output, context, endedAt: at };
      return { ...attempt, ...ended, evidence: event.evidence ?? null, writtenBy: event.writtenBy ?? [] };
    }
    default:
      return attempt;
  }
}

export interface Spend {
  usage: Usage;
  /** All of `usage` together: what a token budget counts. */
  tokens: number;
  /** Null if no attempt had a price. */
  cost: number | null;
}

/** What some attempts used: a stage's, or those of every stage. */
export function spendOf(attempts: { usage: Usage | null; cost: number | null }[]): Spend {
  const sum = (kind: keyof Usage) => attempts.reduce((total, { usage }) => total + (usage?.[kind] ?? 0), 0);
  const usage = { input: sum("input"), cached: sum("cached"), output: sum("output") };
  const costs = attempts.flatMap(({ cost }) => cost ?? []);
  return {
    usage,
    tokens: usage.input + usage.cached + usage.output,
    cost: costs.length ? costs.reduce((total, cost) => total + cost) : null,
  };
}

/** Milliseconds of work, without the waits at gates. An attempt that is still running counts up to `now`. */
export const workTimeOf = (attempts: Pick<AttemptView, "startedAt" | "endedAt">[], now: number) =>
  attempts.reduce(
    (total, { startedAt, endedAt }) =>
      total + Math.max(0, (endedAt ? Date.parse(endedAt) : now) - Date.parse(startedAt)),
    0,
  );
