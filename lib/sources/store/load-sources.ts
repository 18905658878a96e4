import { LRUCache } from "lru-cache";
import { db } from "@/lib/core/db/client";
import { decodeText } from "@/lib/tfw/encoding";
import { sourceIdOf, type SourceDetails } from "@/lib/tfw/evidence/source-file";
import type { DocumentFacts } from "@/lib/tfw/types";

export interface ListedSource {
  /** Such as S3. */
  id: string;
  path: string;
  revision: number;
  revisionId: string;
  size: number;
  /** The number of its last page. Null if it has none. */
  pages: number | null;
  updatedAt: Date;
  details: SourceDetails;
}

export interface StoredSource extends ListedSource {
  /** The whole document, front matter included. */
  text: string;
}

export const SOURCE_COLUMNS = {
  path: true,
  revision: true,
  revisionId: true,
  size: true,
  updatedAt: true,
  facts: true,
} as const;

export type SourceRow = Omit<ListedSource, "id" | "pages" | "details"> & { facts: unknown };

export const toSource = ({ facts, ...row }: SourceRow): ListedSource => ({
  ...row,
  id: sourceIdOf(row.path) ?? "",
  pages: (facts as DocumentFacts).pages ?? null,
  details: (facts as DocumentFacts).source ?? { title: "Untitled" },
});

export const numberOf = (id: string) => Number(id.slice(1));

/** Every source document of a task, by number and then by path. A sync or an import can bring two with one number. */
export async function listSourceFiles(projectId: string, taskKey: string): Promise<ListedSource[]> {
  const rows = await db().document.findMany({
    where: { kind: "source", deletedAt: null, task: { projectId, key: taskKey } },
    select: SOURCE_COLUMNS,
  });
  return rows.map(toSource).sort((a, b) => numberOf(a.id) - numberOf(b.id) || (a.path < b.path ? -1 : 1));
}

/** A task's sources, by number. Of documents that share one, the first by path is the source. */
export async function listSources(projectId: string, taskKey: string): Promise<ListedSource[]> {
  const files = await listSourceFiles(projectId, taskKey);
  return files.filter(({ id }, index) => id !== files[index - 1]?.id);
}

export const loadSources = async (projectId: string, taskKey: string) =>
  withTexts(await listSources(projectId, taskKey));

/** A revision never changes, so each search or turned page need not fetch and decode a book again. */
const texts = new LRUCache<string, string>({ maxSize: 30_000_000, ttl: 600_000, ttlAutopurge: true });

export async function withTexts<Source extends { revisionId: string }>(sources: Source[]) {
  const known = new Map(sources.map(({ revisionId }) => [revisionId, texts.get(revisionId)]));
  const missing = [...known].flatMap(([id, text]) => (text === undefined ? id : []));
  const revisions = missing.length
    ? await db().revision.findMany({ where: { id: { in: missing } }, select: { id: true, content: true } })
    : [];
  for (const { id, content } of revisions) {
    const { text } = decodeText(content);
    known.set(id, text);
    texts.set(id, text, { size: text.length + 1 });
  }
  return sources.map((source) => ({ ...source, text: known.get(source.revisionId) ?? "" }));
}

export const withText = async <Source extends { revisionId: string }>(source: Source) => ({
  ...source,
  text: (await withTexts([source]))[0]?.text ?? "",
});
