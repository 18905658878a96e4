import { db } from "@/lib/core/db/client";
import type { Document, Prisma } from "@/lib/core/db/generated/client";
import { AppError } from "@/lib/core/errors";
import { decodeText } from "@/lib/tfw/encoding";

interface StoredDocument extends Omit<Document, "facts"> {
  content: Uint8Array;
  /** Decoded when it is first asked for. */
  readonly text: string;
}

/** The current revisions of the project's documents at these paths, or that match a filter. In path order. */
export async function readDocuments(
  projectId: string,
  which: string[] | Prisma.DocumentWhereInput,
): Promise<StoredDocument[]> {
  const documents = await db().document.findMany({
    where: { projectId, deletedAt: null, ...(Array.isArray(which) ? { path: { in: which } } : which) },
    omit: { facts: true },
    orderBy: { path: "asc" },
  });
  if (!documents.length) return [];
  const revisions = await db().revision.findMany({
    where: { id: { in: documents.map(({ revisionId }) => revisionId) } },
    select: { id: true, content: true },
  });
  const contents = new Map(revisions.map(({ id, content }) => [id, content]));
  return documents.map((document) => {
    const content = contents.get(document.revisionId) ?? new Uint8Array();
    let text: string | undefined;
    return {
      ...document,
      content,
      get text() {
        return (text ??= decodeText(content).text);
      },
    };
  });
}

export async function findDocument(projectId: string, path: string): Promise<StoredDocument | null> {
  return (await readDocuments(projectId, [path]))[0] ?? null;
}

export async function requireDocument(projectId: string, path: string): Promise<StoredDocument> {
  const document = await findDocument(projectId, path);
  if (!document) throw new AppError("not_found", `There is no file ${path} in this project.`);
  return document;
}
