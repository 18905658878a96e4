-- Earlier entries were shown as facts, unless they were unknown. Reading the documents again appends the corrections.
ALTER TABLE "Verdict" ADD COLUMN "sure" BOOLEAN NOT NULL DEFAULT true;
ALTER TABLE "Verdict" ALTER COLUMN "sure" DROP DEFAULT;

ALTER TABLE "Verdict" DISABLE TRIGGER keep_history;
UPDATE "Verdict" SET "sure" = false WHERE "status" = 'unknown';
ALTER TABLE "Verdict" ENABLE TRIGGER keep_history;
