import { db } from "@/lib/core/db/client";
import { lockRow } from "@/lib/core/db/locks";
import { storable } from "@/lib/core/storable";
import type { NewEvent, PlannedStage, RunEvent, StageStatus, WaitingFor } from "../events";
import { noSuchRun, requireStage, rowOf, type RunRow, type Stage } from "../run-row";
import { fromJson, loadSnapshot, toJson, type RunOptions, type Snapshot } from "../snapshot";
import type { Attempt } from "./attempts";
import { readRun, storedAttempt, writeRun, type SpareJob, type StoredRun } from "./run-store";

/** A run to read from, with or without its lock. */
export type RunState = Pick<
  LockedRun,
  "row" | "options" | "snapshot" | "stage" | "attempts" | "latestAttempt" | "unsavedFile"
>;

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
  notes: [],
};

/** The fields of runs, instances and attempts are replaced and never changed within, so this finds every change. */
const differs = <Row extends object>(now: Row, stored?: Row) =>
  (Object.keys(now) as (keyof Row)[]).some((field) => now[field] !== stored?.[field]);

function asPlanned({ id, mindset, agent, gate, path, after, flow, round, item, itemKey, itemLabel }: Stage) {
  const place = {
    round: round ?? undefined,
    item: item ? { number: item, key: itemKey, label: itemLabel } : undefined,
  };
  return { id, mindset, agent, gate, path, after, flow, ...place } as PlannedStage;
}

/** What a caller has in hand: the run's snapshot, and the id of an attempt to read with the run. */
export interface InHand {
  snapshot?: Snapshot;
  attempt?: string;
}

/** A run while it is being changed. Change `row`, its stages and its attempts in place; `save` stores them with the events. */
export class LockedRun {
  readonly row: RunRow;
  /** Set by a worker that is about to call a model, and sees to the files that have been put off afterwards. */
  filesCanWait = false;
  readonly othersHaveWritten: boolean;
  /** Those that have been read or added. */
  readonly attempts: Attempt[] = [];
  private version: string;
  private readonly jobMayContinue: boolean;
  private spareJob?: SpareJob;
  private continuedJob?: SpareJob;
  private readonly events: RunEvent[] = [];
  private readonly files = new Map<Stage, string>();
  /** A copy of the row, of each instance and of each attempt, as the database has it. */
  private readonly stored = new Map<object, object>();

  private constructor(
    { row, version, othersHaveWritten, attempt, jobMayContinue }: StoredRun,
    private loaded?: Snapshot,
  ) {
    this.row = row;
    this.version = version;
    this.othersHaveWritten = othersHaveWritten;
    this.jobMayContinue = jobMayContinue;
    if (attempt) this.attempts.push(attempt);
    this.noteStored([row, ...row.stages, ...this.attempts]);
  }

  static async lock(id: string, inHand?: InHand): Promise<LockedRun> {
    // Both are sent at once, and the database reads only when it has the lock.
    const [, run] = await Promise.all([lockRow("Run", id), LockedRun.peek(id, inHand)]);
    return run;
  }

  /** The run as it is now, for work that is done before its lock is taken. */
  static async peek(id: string, { snapshot, attempt }: InHand = {}): Promise<LockedRun> {
    const stored = await readRun({ run: id, attempt });
    if (!stored) throw noSuchRun(id);
    return new LockedRun(stored, snapshot);
  }

  /** The same for the run of an attempt, if that still exists. */
  static async peekAt(attempt: string): Promise<LockedRun | undefined> {
    const stored = await readRun({ attempt });
    return stored && new LockedRun(stored);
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

  async latestAttempt(stage: Stage): Promise<Attempt> {
    const known = this.attempts.findLast((one) => one.stageId === stage.id && one.number === stage.attempt);
    if (known) return known;
    const attempt = await storedAttempt(stage);
    this.attempts.push(attempt);
    this.noteStored([attempt]);
    return attempt;
  }

  async fileOf(stage: Stage): Promise<string> {
    const stored = () => db().runStage.findFirstOrThrow({ where: rowOf(stage), select: { file: true } });
    return this.unsavedFile(stage) ?? (await stored()).file ?? "";
  }

  unsavedFile(stage: Stage): string | undefined {
    return this.files.get(stage);
  }

  /** Gives an instance the text that later stages and the task get. */
  setFile(stage: Stage, text: string): void {
    this.files.set(stage, text);
  }

  /** A worker offers its job to the first attempt that this change queues. It is turned down if other jobs are waiting. */
  offerJob(job: SpareJob): void {
    if (this.jobMayContinue) this.spareJob = job;
  }

  get hasSpareJob(): boolean {
    return !!this.spareJob;
  }

  /** Whether there was one to take. */
  takeSpareJob({ id }: Attempt): boolean {
    if (!this.spareJob) return false;
    this.spareJob.next = id;
    this.continuedJob = this.spareJob;
    this.spareJob = undefined;
    this.filesCanWait = true;
    return true;
  }

  log(event: NewEvent & { at?: string }): void {
    this.events.push({ ...event, at: event.at ?? new Date().toISOString() });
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
    this.noteStored(instances);
    const at = stages.indexOf(before) + 1;
    const shift = instances.filter(({ item }) => !item).length;
    for (const later of stages.slice(at)) later.position += shift;
    stages.splice(at, 0, ...instances);
    this.log({ type: "stages.added", after: before.id, stages: instances.map(asPlanned) });
    return instances;
  }

  /** Stores what has changed. A statement that reads instances or attempts sees the changes only after this. */
  async save(): Promise<void> {
    await this.write();
  }

  /** The same without the lock. False, with nothing stored, if someone else has changed the run since it was read or saved. */
  saveIfUnchanged(): Promise<boolean> {
    return this.write(this.version);
  }

  private async write(basedOn?: string): Promise<boolean> {
    const { row, files } = this;
    const hasChanged = (one: object) => differs(one, this.stored.get(one));
    const events = this.events.splice(0).map((data) => ({ number: ++row.lastEvent, data }));
    const stages = row.stages.filter((stage) => hasChanged(stage) || files.has(stage));
    const attempts = this.attempts.filter(hasChanged);
    if (!stages.length && !attempts.length && !hasChanged(row)) return true;

    const hasNewPrompt = (one: Attempt) =>
      one.prompt !== (this.stored.get(one) as Attempt | undefined)?.prompt;
    const { stages: _, project, task, has, options, ...own } = row;
    const changes = {
      row: own,
      stages: stages.map((stage) => ({ ...stage, file: files.get(stage) })),
      attempts: attempts.map((one) => (hasNewPrompt(one) ? one : { ...one, prompt: null })),
      events,
      continuedJob: this.continuedJob,
    };
    const version = await writeRun(changes, basedOn);
    if (!version) return false;
    this.version = version;
    this.continuedJob = undefined;
    files.clear();
    this.noteStored([row, ...stages, ...attempts]);
    return true;
  }

  private noteStored(rows: object[]): void {
    for (const one of rows) this.stored.set(one, { ...one });
  }
}
