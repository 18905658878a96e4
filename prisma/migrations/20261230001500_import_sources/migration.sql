-- AlterTable
ALTER TABLE "Revision" ADD COLUMN     "source" TEXT;
