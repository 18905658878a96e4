-- AlterTable
ALTER TABLE "Attempt" ADD COLUMN     "reservedCost" DOUBLE PRECISION NOT NULL DEFAULT 0,
ADD COLUMN     "reservedTokens" INTEGER NOT NULL DEFAULT 0;

-- AlterTable
ALTER TABLE "ExperimentVote" ADD COLUMN     "reservedCost" DOUBLE PRECISION NOT NULL DEFAULT 0,
ADD COLUMN     "reservedTokens" INTEGER NOT NULL DEFAULT 0;

-- CreateTable
CREATE TABLE "Step" (
    "attemptId" TEXT NOT NULL,
    "number" INTEGER NOT NULL,
    "data" JSONB NOT NULL,
    "spent" JSONB NOT NULL,

    CONSTRAINT "Step_pkey" PRIMARY KEY ("attemptId","number")
);

-- AddForeignKey
ALTER TABLE "Step" ADD CONSTRAINT "Step_attemptId_fkey" FOREIGN KEY ("attemptId") REFERENCES "Attempt"("id") ON DELETE CASCADE ON UPDATE CASCADE;
