import { LRUCache } from "lru-cache";
import { db } from "@/lib/core/db/client";
import { parseOutsideLocks } from "@/lib/core/db/outside-locks";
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

/** A source of this many bytes takes longer to prepare than a transaction takes to start again. */
const LONG_SOURCE = 200_000;

async function checkInRevision(revisionId: string, quotes: (string | null)[]): Promise<QuoteCheck[]> {
  const checkIn = (source?: QuotableSource) =>
    quotes.map((quote): QuoteCheck => (quote && source ? source.check(quote) : { result: "unquoted" }));
  const known = prepared.get(revisionId);
  if (known || !quotes.some(Boolean)) return checkIn(known);
  const { content } = await db().revision.findUniqueOrThrow({
    where: { id: revisionId },
    select: { content: true },
  });
  const prepareAndCheck = () => {
    const source = new QuotableSource(decodeText(content).text);
    prepared.set(revisionId, source);
    return checkIn(source);
  };
  return content.length < LONG_SOURCE
    ? prepareAndCheck()
    : parseOutsideLocks(`quotes ${JSON.stringify(quotes)}`, content, prepareAndCheck);
}

/** One number of one task: the document that has it now, if any, and all that ever had it. */
export class StoredSource {
  current: { path: string; revisionId: string; details: DocumentFacts["source"] } | undefined;
  readonly documentIds: string[] = [];

  async check(quotes: (string | null)[]): Promise<QuoteCheck[]> {
    if (!this.current) return quotes.map(() => ({ result: "no-source" }));
    return checkInRevision(this.current.revisionId, quotes);
  }

  /** For each quote that an earlier copy had, the latest such copy and the passage in it. */
  async findInEarlierCopies(quotes: string[]) {
    const found = new Map<string, QuoteCheck & { path: string; revision: number; createdAt: Date }>();
    if (quotes.length === 0 || this.documentIds.length === 0) return found;
    const copies = await db().revision.findMany({
      where: { documentId: { in: this.documentIds }, id: { not: this.current?.revisionId } },
      select: { id: true, number: true, createdAt: true, document: { select: { path: true } } },
      orderBy: [{ createdAt: "desc" }, { number: "desc" }],
    });
    for (const { id, number, createdAt, document } of copies) {
      const wanted = quotes.filter((quote) => !found.has(quote));
      if (wanted.length === 0) break;
      const checks = await checkInRevision(id, wanted);
      for (const [index, quote] of wanted.entries()) {
        const check = checks[index];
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
