-- AlterTable
ALTER TABLE "Worker" ADD COLUMN "lane" TEXT NOT NULL DEFAULT 'short';
