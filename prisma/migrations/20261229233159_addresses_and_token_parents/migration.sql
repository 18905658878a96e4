-- AlterTable
ALTER TABLE "ApiToken" ADD COLUMN     "parentId" TEXT;

-- AlterTable
ALTER TABLE "Invitation" ADD COLUMN     "tokenId" TEXT;

-- CreateTable
CREATE TABLE "GivenAddress" (
    "projectId" TEXT NOT NULL,
    "hash" TEXT NOT NULL,
    "allowedBy" TEXT,

    CONSTRAINT "GivenAddress_pkey" PRIMARY KEY ("projectId","hash")
);

-- CreateTable
CREATE TABLE "RefusedAddress" (
    "runId" TEXT NOT NULL,
    "stageId" TEXT NOT NULL,
    "hash" TEXT NOT NULL,
    "url" TEXT NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "RefusedAddress_pkey" PRIMARY KEY ("runId","stageId","hash")
);

-- CreateIndex
CREATE INDEX "ApiToken_parentId_idx" ON "ApiToken"("parentId");

-- AddForeignKey
ALTER TABLE "ApiToken" ADD CONSTRAINT "ApiToken_parentId_fkey" FOREIGN KEY ("parentId") REFERENCES "ApiToken"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Invitation" ADD CONSTRAINT "Invitation_tokenId_fkey" FOREIGN KEY ("tokenId") REFERENCES "ApiToken"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "GivenAddress" ADD CONSTRAINT "GivenAddress_projectId_fkey" FOREIGN KEY ("projectId") REFERENCES "Project"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "RefusedAddress" ADD CONSTRAINT "RefusedAddress_runId_fkey" FOREIGN KEY ("runId") REFERENCES "Run"("id") ON DELETE CASCADE ON UPDATE CASCADE;
