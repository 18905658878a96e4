-- DropIndex
DROP INDEX "Run_projectId_requestId_key";

-- AlterTable
ALTER TABLE "Run" DROP COLUMN "requestId";

-- CreateTable
CREATE TABLE "Receipt" (
    "id" TEXT NOT NULL,
    "sealedReply" TEXT,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Receipt_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE INDEX "Receipt_createdAt_idx" ON "Receipt"("createdAt");
