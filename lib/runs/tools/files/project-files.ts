import { db } from "@/lib/core/db/client";
import { query } from "@/lib/core/db/sql";
import { findDocument } from "@/lib/projects/documents/read-documents";
import { AppError } from "@/lib/core/errors";
import { entryMatches } from "@/lib/projects/search/index-texts";
import { termsOf, toTsQuery } from "@/lib/projects/search/words";
import { decodeText } from "@/lib/tfw/encoding";
import { listCheckout, readCheckoutFile } from "./checkout";
import { holdsKey, isSecretName, secretRefusal } from "./secret-files";

const STORED_CANDIDATES = 300;

export type ProjectFiles = ReturnType<typeof openProjectFiles>;

/**
 * One tree: the project's stored files, over those of its linked checkout. It is listed when first asked for. With `at`,
 * the stored files are as they were at that moment.
 */
export function openProjectFiles(projectId: string, withheld: string[], at?: string) {
  let listing: ReturnType<typeof listAll> | undefined;
  const tree = () => (listing ??= listAll(projectId, withheld, at));
  return {
    async paths(): Promise<string[]> {
      const { stored, onDisk } = await tree();
      return [...stored, ...onDisk].sort();
    },

    async read(path: string): Promise<string> {
      const { root, stored, onDisk } = await tree();
      const ofBoard = stored.has(path) ? await storedText(projectId, path, at) : undefined;
      const text = onDisk.has(path) ? await readCheckoutFile(root, path) : ofBoard;
      if (isSecretName(path) || holdsKey(text ?? "")) throw secretRefusal(path);
      if (text !== undefined) return text;
      if (withheld.includes(path))
        throw new AppError(
          "forbidden",
          `${path} belongs to this run. The stage files that are meant for you are in your task.`,
        );
      throw new AppError("not_found", `There is no file ${path} that you can read.`);
    },

    isInCheckout: async (path: string) => (await tree()).onDisk.has(path),

    /** The files that may hold these words: the stored ones by their index, and all of the checkout. */
    async candidates(words: string, folder: string): Promise<string[]> {
      const { stored, onDisk } = await tree();
      const terms = termsOf(words);
      const indexed = terms.length
        ? await query<{ path: string }>`
            SELECT path FROM "SearchEntry" entry JOIN "Document" USING (id)
            WHERE entry."projectId" = ${projectId} AND ${entryMatches(toTsQuery(terms))} AND starts_with(path, ${folder})
            ORDER BY path LIMIT ${STORED_CANDIDATES}`
        : [];
      // The index knows only today's words.
      const changed = at
        ? await db().document.findMany({
            where: { projectId, updatedAt: { gt: at } },
            select: { path: true },
          })
        : [];
      const paths = new Set([...indexed, ...changed].map(({ path }) => path));
      const found = [...paths].filter((path) => stored.has(path) && path.startsWith(folder)).sort();
      return [...found, ...[...onDisk].filter((path) => path.startsWith(folder))];
    },
  };
}

async function storedText(projectId: string, path: string, at?: string) {
  if (!at) return (await findDocument(projectId, path))?.text;
  const revision = await db().revision.findFirst({
    where: { document: { projectId, path }, createdAt: { lte: at } },
    select: { content: true },
    orderBy: { number: "desc" },
  });
  return revision ? decodeText(revision.content).text : undefined;
}

const existingAt = (at: string) => ({
  revisions: { some: { createdAt: { lte: at } } },
  OR: [{ deletedAt: null }, { deletedAt: { gt: at } }],
});

async function listAll(projectId: string, withheld: string[], at?: string) {
  const documents = await db().document.findMany({
    where: { projectId, ...(at ? existingAt(at) : { deletedAt: null }) },
    select: { path: true },
  });
  const root = (await db().checkout.findUnique({ where: { projectId } }))?.folder ?? "";
  const stored = new Set(documents.map(({ path }) => path).filter((path) => !isSecretName(path)));
  const onDisk = new Set((root ? await listCheckout(root) : []).filter((path) => !stored.has(path)));
  for (const path of withheld) {
    stored.delete(path);
    onDisk.delete(path);
  }
  return { root, stored, onDisk };
}
