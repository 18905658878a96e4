-- Faults of the set-up or the network used to count as outcomes. This takes them out again, and pauses each
-- experiment that had one, so that Resume does that work again. Only its wording tells what a stored failure was.

-- A failed run stays failed if its model had written something and then ran into a limit.
UPDATE "ExperimentRun" entry SET status = 'blocked'
WHERE status = 'failed' AND NOT (
  coalesce((SELECT "outputTokens" FROM "Run" WHERE id = entry."runId"), tokens) > 0
  AND coalesce(error, '') ~ (
    '^(The context is about |The context does not fit the model\..* answered 400: |The model used up its output tokens'
    || '|The (model|agent) was still calling tools|The (reply|model''s reasoning) passed \d|The reply was empty\.$'
    || '|\S+ withheld the reply |The run has (used|spent about) )'
  )
);

-- A judge's second failure on a pair was stored as a tie, with the error in place of its reasons.
CREATE TEMPORARY TABLE unanswered AS
SELECT "pairId", judge, reason FROM "ExperimentVote"
WHERE "isModel" AND failed AND fault = 'unreadable' AND reason NOT LIKE 'With % as A:%';

UPDATE "ExperimentVote" SET outcome = NULL, fault = NULL, reason = '', "queuedAt" = NULL, "castAt" = NULL
WHERE ("pairId", judge) IN (SELECT "pairId", judge FROM unanswered);

UPDATE "ExperimentVote" SET failed = false WHERE failed;

UPDATE "Experiment" experiment
SET status = 'paused', "endedAt" = NULL, message = concat(
  'Faults of the set-up or the network had been counted as outcomes, and no longer are. One was: ', fault.words,
  ' Mend it and resume, and that work is done again.',
  CASE WHEN status = 'done' THEN ' If the earlier report was attached to a task, attach the new one in its place.' END
)
FROM (
  SELECT id, min(words) AS words FROM (
    SELECT "experimentId" AS id, error AS words FROM "ExperimentRun" WHERE status = 'blocked'
    UNION ALL
    SELECT pair."experimentId", reason FROM unanswered JOIN "ExperimentPair" pair ON pair.id = "pairId"
  ) faults GROUP BY id
) fault
WHERE experiment.id = fault.id AND status <> 'stopped';

DROP TABLE unanswered;

-- A run that was adopted or forked has shown its arm to everyone.
UPDATE "Experiment" SET revealed = true WHERE id IN (
  SELECT entry."experimentId" FROM "ExperimentRun" entry JOIN "Run" run ON run.id = entry."runId"
  WHERE run.purpose <> 'experiment' OR run.id IN (SELECT "forkOf" FROM "Run")
);
