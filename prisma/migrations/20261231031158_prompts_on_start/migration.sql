-- AlterTable
ALTER TABLE "Attempt" ALTER COLUMN "prompt" DROP NOT NULL;
