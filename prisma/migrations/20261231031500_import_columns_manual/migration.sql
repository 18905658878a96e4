ALTER TABLE "Document" DROP COLUMN "importedHash";
ALTER TABLE "Revision" RENAME COLUMN "source" TO "folderId";
