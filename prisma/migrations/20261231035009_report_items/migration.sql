-- AlterTable
ALTER TABLE "OutsideReport" ADD COLUMN     "item" TEXT;
