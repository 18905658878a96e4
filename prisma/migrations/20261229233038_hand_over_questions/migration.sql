-- AlterTable
ALTER TABLE "Comment" ADD COLUMN     "isHandover" BOOLEAN NOT NULL DEFAULT false;

-- AlterTable
ALTER TABLE "Thread" ADD COLUMN     "assigneeId" TEXT,
ADD COLUMN     "question" TEXT;
