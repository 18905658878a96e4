import { LRUCache } from "lru-cache";
import { db } from "@/lib/core/db/client";
import { decodeText } from "@/lib/tfw/encoding";
import { QuotableSource } from "@/lib/tfw/evidence/check-quote";
import { isFound, type QuoteCheck } from "@/lib/tfw/evidence/results";
import { sourceIdOf } from "@/lib/tfw/evidence/source-path";
import type { DocumentFacts } from "@/lib/tfw/types";

/** Revisions never change, so one that was prepared for quoting stays valid. Sized in characters. */
const prepared = new LRUCache<string, QuotableSource>({
  maxSize: 4_000_000,
  sizeCalculation: ({ text }) => text.length + 1,
  ttl: 60_000,
  ttlAutopurge: true,
});

async function quotable(revisionId: string) {
  const known = prepared.get(revisionId);
  if (known) return known;
  const { content } = await db().revision.findUniqueOrThrow({
    where: { id: revisionId },
    select: { content: true },
  });
  const source = new QuotableSource(decodeText(content).text);
  prepared.set(revisionId, source);
  return source;
}

/** One number of one task: the document that has it now, if any, and all that ever had it. */
export class StoredSource {
  current: { path: string; revisionId: string; details: DocumentFacts["source"] } | undefined;
  readonly documentIds: string[] = [];

  async check(quotes: (string | null)[]): Promise<QuoteCheck[]> {
    if (!this.current) return quotes.map(() => ({ result: "no-source" }));
    const source = quotes.some(Boolean) ? await quotable(this.current.revisionId) : undefined;
    return quotes.map((quote) => (quote && source ? source.check(quote) : { result: "unquoted" }));
  }

  /** For each quote that an earlier copy had, the latest such copy and the passage in it. */
  async findInEarlierCopies(quotes: string[]) {
    const found = new Map<string, QuoteCheck & { path: string; revision: number; createdAt: Date }>();
    const wanted = new Set(quotes);
    if (wanted.size === 0 || this.documentIds.length === 0) return found;
    const copies = await db().revision.findMany({
      where: { documentId: { in: this.documentIds }, id: { not: this.current?.revisionId } },
      select: { id: true, number: true, createdAt: true, document: { select: { path: true } } },
      orderBy: [{ createdAt: "desc" }, { number: "desc" }],
    });
    for (const { id, number, createdAt, document } of copies) {
      if (found.size === wanted.size) break;
      const source = await quotable(id);
      for (const quote of wanted) {
        const check = found.has(quote) ? undefined : source.check(quote);
        if (check && isFound(check.result))
          found.set(quote, { ...check, path: document.path, revision: number, createdAt });
      }
    }
    return found;
  }
}

/** Looks up the sources of these tasks, deleted ones too. Their text is read only when a quote is checked. */
export async function lookUpSources(projectId: string, taskKeys: string[]) {
  const documents = taskKeys.length
    ? await db().document.findMany({
        where: { projectId, kind: "source", task: { projectId, key: { in: [...new Set(taskKeys)] } } },
        select: {
          id: true,
          path: true,
          revisionId: true,
          deletedAt: true,
          facts: true,
          task: { select: { key: true } },
        },
      })
    : [];
  const sources = new Map<string, StoredSource>();
  const sourceOf = (taskKey = "", id: string | null) => {
    const source = sources.get(`${taskKey}/${id}`) ?? new StoredSource();
    sources.set(`${taskKey}/${id}`, source);
    return source;
  };
  for (const { id, path, revisionId, deletedAt, facts, task } of documents.sort((a, b) =>
    a.path < b.path ? -1 : 1,
  )) {
    const source = sourceOf(task?.key, sourceIdOf(path));
    source.documentIds.push(id);
    if (!deletedAt) source.current ??= { path, revisionId, details: (facts as DocumentFacts).source };
  }
  return sourceOf;
}
