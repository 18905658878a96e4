-- AlterTable
ALTER TABLE "Attempt" ADD COLUMN     "evidence" JSONB;

-- CreateTable
CREATE TABLE "FetchedPage" (
    "runId" TEXT NOT NULL,
    "number" INTEGER NOT NULL,
    "addresses" TEXT[],
    "stages" TEXT[],
    "text" TEXT NOT NULL,
    "hash" TEXT NOT NULL,
    "baseHash" TEXT,
    "enteredAs" INTEGER,

    CONSTRAINT "FetchedPage_pkey" PRIMARY KEY ("runId","number")
);

-- AddForeignKey
ALTER TABLE "FetchedPage" ADD CONSTRAINT "FetchedPage_runId_fkey" FOREIGN KEY ("runId") REFERENCES "Run"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AlterTable
ALTER TABLE "ExperimentRun" ADD COLUMN     "quoteShare" DOUBLE PRECISION,
ADD COLUMN     "quotesFound" INTEGER;
