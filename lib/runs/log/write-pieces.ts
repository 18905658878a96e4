import { query } from "@/lib/core/db/sql";
import { CHANNEL } from "@/lib/core/db/notify";
import { storableJson } from "@/lib/core/storable";
import type { RunEvent } from "../events";
import { runTopic } from "./topics";

export interface Piece {
  runId: string;
  attemptId: string;
  /** Counts the attempt's pieces from 1. */
  place: number;
  data: RunEvent;
}

/**
 * Appends the pieces of many attempts in one statement and one commit. For each attempt it says whether that
 * is still running; if not, its pieces were dropped. One whose run is being changed is left out: try it again.
 */
export async function writePieces(pieces: Piece[]): Promise<Map<string, boolean>> {
  const rows = await query<{ id: string; running: boolean }>`
    WITH piece AS (
      SELECT * FROM jsonb_to_recordset(${storableJson(pieces)}::jsonb)
        AS piece("runId" text, "attemptId" text, place int, data jsonb)
    ), run AS MATERIALIZED (
      SELECT id, "lastEvent" FROM "Run" WHERE id = ANY(ARRAY(SELECT "runId" FROM piece))
      FOR NO KEY UPDATE SKIP LOCKED
    ), attempt AS MATERIALIZED (
      SELECT id, logged, status = 'running' AS running FROM "Attempt"
      WHERE id = ANY(ARRAY(SELECT "attemptId" FROM piece JOIN run ON run.id = piece."runId"))
      FOR NO KEY UPDATE
    ), numbered AS (
      SELECT piece.*, run."lastEvent" + row_number() OVER (PARTITION BY run.id ORDER BY attempt.id, place) AS number
      FROM piece JOIN run ON run.id = piece."runId" JOIN attempt ON attempt.id = piece."attemptId"
      WHERE running AND place > logged
    ), stored AS (
      INSERT INTO "RunEvent" ("runId", number, data) SELECT "runId", number, data FROM numbered
    ), counted AS (
      UPDATE "Attempt" SET logged = (SELECT max(place) FROM numbered WHERE "attemptId" = "Attempt".id)
      WHERE id = ANY(ARRAY(SELECT "attemptId" FROM numbered))
    ), announced AS (
      UPDATE "Run" SET "lastEvent" = (SELECT max(number) FROM numbered WHERE "runId" = "Run".id)
      WHERE id = ANY(ARRAY(SELECT "runId" FROM numbered))
      RETURNING pg_notify(${CHANNEL}, ${runTopic("")} || id || ' ')
    )
    SELECT id, running FROM attempt
    UNION SELECT "attemptId", false FROM piece WHERE NOT EXISTS (SELECT FROM "Run" WHERE id = piece."runId")`;
  return new Map(rows.map(({ id, running }) => [id, running]));
}
