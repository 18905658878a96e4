import { db } from "@/lib/core/db/client";
import { lockRow } from "@/lib/core/db/locks";
import { CHANNEL } from "@/lib/core/db/notify";
import { storable, storableJson } from "@/lib/core/storable";
import type { NewEvent, RunEvent, RunStatus, WaitingFor } from "../events";
import { runTopic } from "../log/topics";
import { requireRun, requireStage, type RunRow, type Stage } from "../run-row";
import { fromJson, loadSnapshot, type RunOptions, type Snapshot } from "../snapshot";

/** A run to read from, with or without its lock. */
export type RunState = Pick<LockedRun, "row" | "options" | "snapshot" | "stage">;

/** A run while its row is locked. Change `row` and its stages in place; `save` stores them with the events. */
export class LockedRun {
  private readonly events: RunEvent[] = [];
  private readonly stagesAsLoaded: string[];

  private constructor(
    readonly row: RunRow,
    private loaded?: Snapshot,
  ) {
    this.stagesAsLoaded = row.stages.map((stage) => JSON.stringify(stage));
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

  async snapshot(): Promise<Snapshot> {
    return (this.loaded ??= await loadSnapshot(this.row.id));
  }

  stage(id: string): Stage {
    return requireStage(this.row.stages, id);
  }

  log(event: NewEvent): void {
    this.events.push({ ...event, at: new Date().toISOString() });
  }

  setStatus(
    stage: Stage,
    status: RunStatus,
    detail: { waitingFor?: WaitingFor; message?: string } = {},
  ): void {
    const waitingFor = detail.waitingFor ?? null;
    const message = detail.message ? storable(detail.message) : null;
    if (stage.status === status && stage.waitingFor === waitingFor && stage.message === message) return;
    Object.assign(stage, { status, waitingFor, message });
    this.log({ type: "stage.status", stage: stage.id, status, waitingFor, message });
  }

  async save(): Promise<void> {
    const { stages, project, task, options, ...row } = this.row;
    const changed = stages.filter((stage, index) => JSON.stringify(stage) !== this.stagesAsLoaded[index]);
    const events = this.events.map((data, index) => ({ number: row.lastEvent + index + 1, data }));
    await db().$executeRaw`
      WITH logged AS (
        INSERT INTO "RunEvent" ("runId", number, data)
        SELECT ${row.id}, number, data FROM jsonb_to_recordset(${storableJson(events)}::jsonb) AS event(number int, data jsonb)
      ), stages AS (
        UPDATE "RunStage" SET (status, "waitingFor", message, attempt, model, path, gate, "writtenBy")
          = (new.status, new."waitingFor", new.message, new.attempt, new.model, new.path, new.gate, new."writtenBy")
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
