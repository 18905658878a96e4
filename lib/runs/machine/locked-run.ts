import { db } from "@/lib/core/db/client";
import { lockRow } from "@/lib/core/db/locks";
import { CHANNEL } from "@/lib/core/db/notify";
import { storable, storableJson } from "@/lib/core/storable";
import type { NewEvent, PlannedStage, RunEvent, StageStatus, WaitingFor } from "../events";
import { runTopic } from "../log/topics";
import { requireRun, requireStage, type RunRow, type Stage } from "../run-row";
import { fromJson, loadSnapshot, toJson, type RunOptions, type Snapshot } from "../snapshot";

/** A run to read from, with or without its lock. */
export type RunState = Pick<LockedRun, "row" | "options" | "snapshot" | "stage">;

type NewStage = Pick<
  Stage,
  "id" | "mindset" | "agent" | "gate" | "path" | "after" | "flow" | "model" | "round"
> &
  Partial<Pick<Stage, "item" | "itemKey" | "itemLabel">> & { itemText?: string };

const UNSTARTED = {
  status: "queued",
  waitingFor: null,
  message: null,
  attempt: 0,
  writtenBy: [],
  itemsChangedBy: null,
  outcome: null,
  repeats: null,
  provisional: false,
};

/** An instance's fields are replaced and never changed within, so comparing them one by one finds every change. */
const differs = (stage: Stage, stored?: Stage) =>
  (Object.keys(stage) as (keyof Stage)[]).some((field) => stage[field] !== stored?.[field]);

function asPlanned({ id, mindset, agent, gate, path, after, flow, round, item, itemKey, itemLabel }: Stage) {
  const place = {
    round: round ?? undefined,
    item: item ? { number: item, key: itemKey, label: itemLabel } : undefined,
  };
  return { id, mindset, agent, gate, path, after, flow, ...place } as PlannedStage;
}

/** The job of an attempt that is ending, and the attempt that it goes on with. */
export interface SpareJob {
  attempt: string;
  next?: string;
}

/** A run while its row is locked. Change `row` and its stages in place; `save` stores them with the events. */
export class LockedRun {
  /** Offered by a worker to the first attempt that this change queues. */
  spareJob?: SpareJob;
  private readonly events: RunEvent[] = [];
  private readonly stored: Map<Stage, Stage>;

  private constructor(
    readonly row: RunRow,
    private loaded?: Snapshot,
  ) {
    this.stored = new Map(row.stages.map((stage) => [stage, { ...stage }]));
  }

  static async lock(id: string, snapshot?: Snapshot): Promise<LockedRun> {
    await lockRow("Run", id);
    return new LockedRun(await requireRun(id), snapshot);
  }

  /** The run as it is now, for work that is done before its lock is taken. */
  static async peek(id: string): Promise<RunState> {
    return new LockedRun(await requireRun(id));
  }

  get options(): RunOptions {
    return fromJson<RunOptions>(this.row.options);
  }

  /** What the run works on: as it was at the start, with the hypotheses that people have accepted since. */
  async snapshot(): Promise<Snapshot> {
    const snapshot = (this.loaded ??= await loadSnapshot(this.row.id));
    const { material } = snapshot;
    const added = this.options.accepted?.filter(
      ({ id }) => !material.hypotheses.some((one) => one.id === id),
    );
    if (!added?.length) return snapshot;
    return { ...snapshot, material: { ...material, hypotheses: [...material.hypotheses, ...added] } };
  }

  stage(id: string): Stage {
    return requireStage(this.row.stages, id);
  }

  log(event: NewEvent): void {
    this.events.push({ ...event, at: new Date().toISOString() });
  }

  setStatus(
    stage: Stage,
    status: StageStatus,
    detail: { waitingFor?: WaitingFor; message?: string } = {},
  ): void {
    const waitingFor = detail.waitingFor ?? null;
    const message = detail.message ? storable(detail.message) : null;
    if (stage.status === status && stage.waitingFor === waitingFor && stage.message === message) return;
    Object.assign(stage, { status, waitingFor, message });
    this.log({ type: "stage.status", stage: stage.id, status, waitingFor, message });
  }

  /** Adds the items of `before`, or the round that follows it. They are stored at once, so that they can get attempts. */
  async addAfter(before: Stage, added: NewStage[]): Promise<Stage[]> {
    if (!added.length) return [];
    const { id: runId, stages } = this.row;
    const rows = added.map(({ item = null, itemKey = null, itemLabel = null, ...stage }, index) => ({
      ...stage,
      ...UNSTARTED,
      ...{ runId, item, itemKey, itemLabel },
      position: item ? before.position : before.position + index + 1,
    }));
    await db().runStage.createMany({
      data: rows.map(({ itemsChangedBy, ...row }) => ({ ...row, flow: toJson(row.flow) })),
    });
    const instances = rows.map(({ itemText, ...instance }): Stage => instance);
    for (const instance of instances) this.stored.set(instance, { ...instance });
    const at = stages.indexOf(before) + 1;
    const shift = instances.filter(({ item }) => !item).length;
    for (const later of stages.slice(at)) later.position += shift;
    stages.splice(at, 0, ...instances);
    this.log({ type: "stages.added", after: before.id, stages: instances.map(asPlanned) });
    return instances;
  }

  async save(): Promise<void> {
    const { stages, project, task, options, ...row } = this.row;
    const changed = stages.filter((stage) => differs(stage, this.stored.get(stage)));
    const events = this.events.map((data, index) => ({ number: row.lastEvent + index + 1, data }));
    await db().$executeRaw`
      WITH logged AS (
        INSERT INTO "RunEvent" ("runId", number, data)
        SELECT ${row.id}, number, data FROM jsonb_to_recordset(${storableJson(events)}::jsonb) AS event(number int, data jsonb)
      ), stages AS (
        UPDATE "RunStage" SET (status, "waitingFor", message, attempt, model, path, gate, "writtenBy")
          = (new.status, new."waitingFor", new.message, new.attempt, new.model, new.path, new.gate, new."writtenBy"),
          (position, outcome, repeats, provisional, "itemsChangedBy")
          = (new.position, new.outcome, new.repeats, new.provisional, new."itemsChangedBy")
        FROM json_populate_recordset(NULL::"RunStage", ${JSON.stringify(changed)}::json) new
        WHERE "RunStage"."runId" = ${row.id} AND "RunStage".id = new.id
      ), run AS (
        UPDATE "Run" SET "lastEvent" = new."lastEvent" + ${events.length}::int,
          (status, purpose, model, iteration, claim, "endedAt", "tokenBudget", "costBudget")
          = (new.status, new.purpose, new.model, new.iteration, new.claim, new."endedAt", new."tokenBudget", new."costBudget"),
          ("inputTokens", "cachedTokens", "outputTokens", cost)
          = (new."inputTokens", new."cachedTokens", new."outputTokens", new.cost)
        FROM json_populate_record(NULL::"Run", ${JSON.stringify(row)}::json) new WHERE "Run".id = ${row.id}
      )
      SELECT pg_notify(${CHANNEL}, ${`${runTopic(row.id)} `})`;
  }
}
