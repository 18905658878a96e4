-- AlterTable
ALTER TABLE "Approval" ADD COLUMN     "alignHl" BOOLEAN;
