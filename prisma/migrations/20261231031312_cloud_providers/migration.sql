-- AlterTable
ALTER TABLE "ModelProfile" ADD COLUMN     "cacheWritePrice" DOUBLE PRECISION;

-- AlterTable
ALTER TABLE "Provider" ADD COLUMN     "region" TEXT,
ADD COLUMN     "sealedCredentials" TEXT;
