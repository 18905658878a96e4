import { db } from "@/lib/core/db/client";
import { query } from "@/lib/core/db/sql";
import { columns } from "@/lib/core/db/columns";
import { Prisma, type Document } from "@/lib/core/db/generated/client";
import { AppError } from "@/lib/core/errors";
import { decodeText } from "@/lib/tfw/encoding";
import { keepIfLong, recentRevisions } from "./recent-revisions";

interface StoredDocument extends Omit<Document, "facts"> {
  content: Uint8Array;
  /** Decoded when it is first asked for. */
  readonly text: string;
}

const COLUMNS = columns(Prisma.DocumentScalarFieldEnum, "facts");

/** The current revisions of the project's documents at these paths, or that match a filter. In path order. */
export async function readDocuments(
  projectId: string,
  which: string[] | Prisma.DocumentWhereInput,
): Promise<StoredDocument[]> {
  const paths = Array.isArray(which) ? which : await pathsMatching(projectId, which);
  if (!paths.length) return [];
  const known = recentRevisions();
  const documents = await query<Omit<StoredDocument, "text">>`
    SELECT ${COLUMNS}, (SELECT content FROM "Revision"
      WHERE id = document."revisionId" AND id <> ALL(${[...known.keys()]}::text[])) AS content
    FROM "Document" document
    WHERE "projectId" = ${projectId} AND path = ANY(${paths}::text[]) AND "deletedAt" IS NULL ORDER BY path`;
  return documents.map((document) => {
    const content = keepIfLong(document.revisionId, known.get(document.revisionId) ?? document.content);
    return {
      ...document,
      content,
      get text() {
        return decodeText(content).text;
      },
    };
  });
}

async function pathsMatching(projectId: string, filter: Prisma.DocumentWhereInput) {
  const where = { projectId, deletedAt: null, ...filter };
  return (await db().document.findMany({ where, select: { path: true } })).map(({ path }) => path);
}

export async function findDocument(projectId: string, path: string): Promise<StoredDocument | null> {
  return (await readDocuments(projectId, [path]))[0] ?? null;
}

export async function requireDocument(projectId: string, path: string): Promise<StoredDocument> {
  const document = await findDocument(projectId, path);
  if (!document) throw new AppError("not_found", `There is no file ${path} in this project.`);
  return document;
}
