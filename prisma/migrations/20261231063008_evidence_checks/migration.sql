-- AlterTable
ALTER TABLE "Task" ADD COLUMN     "checks" JSONB NOT NULL DEFAULT '[]',
ADD COLUMN     "citedTasks" TEXT[] DEFAULT ARRAY[]::TEXT[],
ADD COLUMN     "verdictsHash" TEXT;

-- CreateIndex
CREATE INDEX "Task_citedTasks_idx" ON "Task" USING GIN ("citedTasks");
