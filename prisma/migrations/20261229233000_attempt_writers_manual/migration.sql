ALTER TABLE "Attempt" ADD COLUMN "byId" TEXT, ADD COLUMN "writtenBy" TEXT[] DEFAULT ARRAY[]::TEXT[];
ALTER TABLE "RunStage" ADD COLUMN "writtenBy" TEXT[] DEFAULT ARRAY[]::TEXT[];

-- Existing attempts know their model. Who sent in a reply by hand or from an editor was not recorded.
UPDATE "Attempt"
SET "writtenBy" = ARRAY[CASE model WHEN 'hand' THEN 'someone (by hand)' WHEN 'editor' THEN 'someone (in an editor)' ELSE model END]
WHERE status = 'done' AND model <> 'rehearsal';

-- An edit adds its author to the attempt before it, and a fork's carried stage has the writers of the original.
-- Run ids rise with time, so an original is settled before its forks.
DO $$
DECLARE
  step record;
  writers TEXT[];
BEGIN
  FOR step IN
    SELECT attempt.id, attempt."runId", attempt."stageId", attempt.number, attempt.reason, attempt."by", run."forkOf"
    FROM "Attempt" attempt JOIN "Run" run ON run.id = attempt."runId"
    WHERE attempt.status = 'done' AND attempt.model IS NULL
    ORDER BY attempt."runId", attempt.number
  LOOP
    SELECT "writtenBy" INTO writers FROM "Attempt"
    WHERE status = 'done' AND "stageId" = step."stageId"
      AND "runId" = CASE step.reason WHEN 'edit' THEN step."runId" ELSE step."forkOf" END
      AND (step.reason <> 'edit' OR number < step.number)
    ORDER BY number DESC LIMIT 1;
    writers := coalesce(writers, ARRAY[]::TEXT[]);
    IF step.reason = 'edit' AND NOT step."by" = ANY(writers) THEN
      writers := array_append(writers, step."by");
    END IF;
    UPDATE "Attempt" SET "writtenBy" = writers WHERE id = step.id;
  END LOOP;
END $$;

UPDATE "RunStage" stage SET "writtenBy" = latest."writtenBy"
FROM (
  SELECT DISTINCT ON ("runId", "stageId") "runId", "stageId", "writtenBy" FROM "Attempt"
  WHERE status = 'done' ORDER BY "runId", "stageId", number DESC
) latest
WHERE stage."runId" = latest."runId" AND stage.id = latest."stageId";
