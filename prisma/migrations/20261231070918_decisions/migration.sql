-- AlterTable
ALTER TABLE "Task" ADD COLUMN     "assumed" JSONB,
ADD COLUMN     "headline" JSONB,
ADD COLUMN     "sourcesRefreshedAt" TIMESTAMP(3),
ADD COLUMN     "toldReasons" TEXT[] DEFAULT ARRAY[]::TEXT[];
