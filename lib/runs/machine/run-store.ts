import { db } from "@/lib/core/db/client";
import { query, sql } from "@/lib/core/db/sql";
import { columns } from "@/lib/core/db/columns";
import { Prisma } from "@/lib/core/db/generated/client";
import { rowLock } from "@/lib/core/db/locks";
import { CHANNEL } from "@/lib/core/db/notify";
import { continuation, mayContinue } from "@/lib/core/jobs/queue";
import { storableJson } from "@/lib/core/storable";
import type { RunEvent } from "../events";
import { runTopic } from "../log/topics";
import { RUN_ROW, type RunRow, type Stage } from "../run-row";
import type { Attempt } from "./attempts";

export interface StoredRun {
  row: RunRow;
  /** The transaction that last wrote the run's row, as every change to the run does. */
  version: string;
  /** Whether a document of its task has been written by someone else since it began. The clocks may be a little off. */
  othersHaveWritten: boolean;
  attempt?: Attempt;
  /** Whether that attempt's job could go on with another. */
  jobMayContinue: boolean;
}

/** The job of an attempt that is ending, and the attempt that it goes on with. */
export interface SpareJob {
  attempt: string;
  next?: string;
}

type AttemptJson = Omit<Attempt, "startedAt" | "endedAt"> & Record<"startedAt" | "endedAt", string | null>;

type Found = RunRow & Omit<StoredRun, "row" | "attempt"> & { attempt: AttemptJson | null };

const dateOf = (utc: string | null) => (utc ? new Date(`${utc}Z`) : null);

const withDates = (attempt: AttemptJson): Attempt => ({
  ...attempt,
  startedAt: dateOf(attempt.startedAt),
  endedAt: dateOf(attempt.endedAt),
});

/** Reads a run, and one of its attempts with it. Either id finds it. */
export async function readRun(of: { run?: string; attempt?: string }): Promise<StoredRun | undefined> {
  const { run = null, attempt: attemptId = null } = of;
  const [found] = await query<Found>`
    SELECT ${RUN_ROW}, xmin::text AS version,
      EXISTS (
        SELECT FROM "Document" document WHERE "taskId" = run."taskId" AND "updatedAt" >= run."createdAt"
          AND (SELECT "runId" FROM "Revision" WHERE id = document."revisionId") IS DISTINCT FROM run.id
      ) AS "othersHaveWritten",
      (SELECT to_json(attempt) FROM "Attempt" attempt WHERE id = ${attemptId}) AS attempt,
      ${mayContinue(attemptId)} AS "jobMayContinue"
    FROM "Run" run WHERE id = coalesce(${run}, (SELECT "runId" FROM "Attempt" WHERE id = ${attemptId}))`;
  if (!found) return undefined;
  const { version, othersHaveWritten, attempt, jobMayContinue, ...row } = found;
  return {
    row,
    version,
    othersHaveWritten,
    jobMayContinue,
    attempt: attempt ? withDates(attempt) : undefined,
  };
}

/** A stage's latest attempt. In a change, ask the `LockedRun`, which knows of what is not saved yet. */
export async function storedAttempt({ runId, id, attempt }: Stage): Promise<Attempt> {
  const key = { runId, stageId: id, number: attempt };
  return (await db().attempt.findUniqueOrThrow({
    where: { runId_stageId_number: key },
  })) as unknown as Attempt;
}

interface Changes {
  row: Omit<RunRow, "stages" | "project" | "task" | "has" | "hasOriginal" | "options">;
  /** Without a `file`, an instance keeps the one that it has. */
  stages: (Stage & { file?: string })[];
  /** New and changed ones. Without a `prompt`, an attempt keeps the one that it has. */
  attempts: Attempt[];
  events: { number: number; data: RunEvent }[];
  continuedJob?: SpareJob;
}

const assign = (names: string[], from: string) =>
  Prisma.raw(names.map((name) => `"${name}" = ${from}."${name}"`).join(", "));

const CHANGING = {
  run: "status purpose model iteration claim endedAt lastEvent tokenBudget costBudget inputTokens cachedTokens outputTokens cost",
  stage:
    "status waitingFor message attempt model path gate writtenBy position outcome repeats provisional itemsChangedBy notes",
  attempt:
    "status progress output writtenBy flags evidence questions error hitLimit usage cost reservedTokens reservedCost startedAt endedAt",
};
const SET_RUN = assign(CHANGING.run.split(" "), "new");
const SET_STAGE = assign(CHANGING.stage.split(" "), "new");
const SET_ATTEMPT = assign(CHANGING.attempt.split(" "), "excluded");
const ATTEMPT_COLUMNS = columns(Prisma.AttemptScalarFieldEnum);

/**
 * Stores all that has changed in a run, in one statement that takes the run's lock itself, and tells the run's viewers.
 * Returns the new version. Given the version that the changes are `basedOn`, it stores nothing if the run has another.
 */
export async function writeRun({ row, stages, attempts, events, continuedJob }: Changes, basedOn?: string) {
  // Without a job, the keys are null and match none.
  const { attempt: ended = null, next = null } = continuedJob ?? {};
  const [written] = await query<{ version: string }>`
    WITH locked AS MATERIALIZED (
      ${rowLock("Run", sql`id = ${row.id} AND xmin::text = coalesce(${basedOn ?? null}, xmin::text)`)}
    ), logged AS (
      INSERT INTO "RunEvent" ("runId", number, data) SELECT ${row.id}, number, data
      FROM locked, jsonb_to_recordset(${storableJson(events)}::jsonb) AS event(number int, data jsonb)
    ), stages AS (
      UPDATE "RunStage" SET ${SET_STAGE}, file = coalesce(new.file, "RunStage".file)
      FROM locked, json_populate_recordset(NULL::"RunStage", ${storableJson(stages)}::json) new
      WHERE "RunStage"."runId" = ${row.id} AND "RunStage".id = new.id
    ), attempts AS (
      INSERT INTO "Attempt" (${ATTEMPT_COLUMNS}) SELECT ${ATTEMPT_COLUMNS}
      FROM locked, json_populate_recordset(NULL::"Attempt", ${storableJson(attempts)}::json)
      ON CONFLICT (id) DO UPDATE SET ${SET_ATTEMPT}, prompt = coalesce(excluded.prompt, "Attempt".prompt)
    ), job AS (
      ${continuation(ended, { key: next, payload: { attempt: next } })} AND EXISTS (SELECT FROM locked)
    )
    UPDATE "Run" SET ${SET_RUN}
    FROM locked, json_populate_record(NULL::"Run", ${JSON.stringify(row)}::json) new WHERE "Run".id = ${row.id}
    RETURNING "Run".xmin::text AS version, pg_notify(${CHANNEL}, ${`${runTopic(row.id)} `})::text`;
  return written?.version;
}
