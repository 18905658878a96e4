-- AlterTable
ALTER TABLE "FetchedPage" ADD COLUMN     "links" JSONB NOT NULL DEFAULT '[]';
