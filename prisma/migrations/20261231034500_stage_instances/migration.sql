-- AlterTable
ALTER TABLE "RunStage" ADD COLUMN     "flow" JSONB NOT NULL DEFAULT '{}',
ADD COLUMN     "item" INTEGER,
ADD COLUMN     "itemKey" TEXT,
ADD COLUMN     "itemLabel" TEXT,
ADD COLUMN     "itemText" TEXT,
ADD COLUMN     "itemsChangedBy" JSONB,
ADD COLUMN     "outcome" TEXT,
ADD COLUMN     "provisional" BOOLEAN NOT NULL DEFAULT false,
ADD COLUMN     "repeats" BOOLEAN,
ADD COLUMN     "round" INTEGER;
