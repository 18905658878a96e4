-- A stage whose file the task would not take used to end as done, with the reason as its message. It now waits for
-- an editor to settle that file, and so does its run. In a cancelled run it is cancelled like any waiting stage.
WITH unsaved AS (
  UPDATE "RunStage" stage
  SET status = CASE run.status WHEN 'cancelled' THEN 'cancelled' ELSE 'waiting' END,
    "waitingFor" = CASE WHEN run.status <> 'cancelled' THEN 'file' END
  FROM "Run" run
  WHERE run.id = stage."runId" AND run.purpose = 'task' AND stage.status = 'done' AND stage.message IS NOT NULL
    AND NOT EXISTS (
      SELECT FROM "RunEvent"
      WHERE "runId" = run.id AND data @> jsonb_build_object('type', 'file.written', 'stage', stage.id)
    )
  RETURNING stage.*, run.status IN ('done', 'failed') AS reopens
), change AS (
  SELECT "runId", reopens, position, jsonb_build_object(
    'type', 'stage.status', 'stage', id, 'status', status, 'waitingFor', "waitingFor", 'message', message
  ) AS data FROM unsaved
  UNION
  SELECT "runId", reopens, NULL, '{"type": "run.status", "status": "waiting"}' FROM unsaved WHERE reopens
), logged AS (
  -- The new events take the time of the run's last one, so that its timeline and replay keep their length.
  INSERT INTO "RunEvent" ("runId", number, data)
  SELECT run.id, run."lastEvent" + row_number() OVER (PARTITION BY run.id ORDER BY position),
    change.data || jsonb_build_object('at', (
      SELECT data -> 'at' FROM "RunEvent" WHERE "runId" = run.id ORDER BY number DESC LIMIT 1
    ))
  FROM change JOIN "Run" run ON run.id = change."runId"
)
UPDATE "Run"
SET "lastEvent" = "lastEvent" + events,
  status = CASE WHEN reopens THEN 'waiting' ELSE status END,
  "endedAt" = CASE WHEN NOT reopens THEN "endedAt" END
FROM (SELECT "runId", reopens, count(*) AS events FROM change GROUP BY "runId", reopens) changed
WHERE id = changed."runId";
