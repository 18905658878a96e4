-- AlterTable
ALTER TABLE "ExperimentVote" ADD COLUMN     "firstReply" TEXT;
