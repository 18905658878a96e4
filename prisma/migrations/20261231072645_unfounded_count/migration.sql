-- AlterTable
ALTER TABLE "Task" ADD COLUMN     "unfoundedCount" INTEGER NOT NULL DEFAULT 0;
