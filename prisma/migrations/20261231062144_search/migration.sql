-- AlterTable
ALTER TABLE "Comment" ADD COLUMN     "words" tsvector;

-- CreateTable
CREATE TABLE "SearchService" (
    "subject" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "url" TEXT NOT NULL,
    "sealedKey" TEXT,
    "nextAt" TIMESTAMPTZ(3),

    CONSTRAINT "SearchService_pkey" PRIMARY KEY ("subject")
);

-- CreateIndex
CREATE INDEX "Comment_words_idx" ON "Comment" USING GIN ("words");
