-- AlterTable
ALTER TABLE "HypothesisSummary" ADD COLUMN     "sure" BOOLEAN NOT NULL DEFAULT true;

-- AlterTable
ALTER TABLE "Task" ADD COLUMN     "guessCounts" JSONB NOT NULL DEFAULT '{}',
ADD COLUMN     "unclearCount" INTEGER NOT NULL DEFAULT 0;
