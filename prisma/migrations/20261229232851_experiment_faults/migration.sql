-- AlterTable
ALTER TABLE "Attempt" ADD COLUMN     "hitLimit" BOOLEAN NOT NULL DEFAULT false;

-- AlterTable
ALTER TABLE "Experiment" ADD COLUMN     "revealed" BOOLEAN NOT NULL DEFAULT false;
