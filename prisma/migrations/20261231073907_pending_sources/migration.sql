-- CreateTable
CREATE TABLE "PendingSource" (
    "id" TEXT NOT NULL,
    "projectId" TEXT NOT NULL,
    "userId" TEXT,
    "details" JSONB NOT NULL,
    "body" TEXT NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "PendingSource_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE INDEX "PendingSource_projectId_idx" ON "PendingSource"("projectId");

-- AddForeignKey
ALTER TABLE "PendingSource" ADD CONSTRAINT "PendingSource_projectId_fkey" FOREIGN KEY ("projectId") REFERENCES "Project"("id") ON DELETE CASCADE ON UPDATE CASCADE;
