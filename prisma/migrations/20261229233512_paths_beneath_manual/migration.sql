-- Finds the files beneath a path as a range. The unique index cannot, because it follows the database's collation.
CREATE INDEX "Document_beneath_idx" ON "Document" ("projectId", (path || '/') COLLATE "C");
