-- AlterTable
ALTER TABLE "Task" ADD COLUMN     "lastSourceNumber" INTEGER NOT NULL DEFAULT 0;
