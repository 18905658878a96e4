import { LRUCache } from "lru-cache";
import { query } from "@/lib/core/db/sql";
import { AppError } from "@/lib/core/errors";
import { LONG_TEXT } from "@/lib/core/threads/offload";

/**
 * The bytes of long revisions, by id. A transaction that starts again asks for the same ones at each try, and the
 * embedded database serves nobody else while it sends them.
 */
const recent = new LRUCache<string, Uint8Array>({
  maxSize: 32 * 2 ** 20,
  max: 50,
  sizeCalculation: ({ length }) => length,
  ttl: 20_000,
  ttlAutopurge: true,
});

export function keepIfLong(revisionId: string, content: Uint8Array): Uint8Array {
  if (content.length >= LONG_TEXT) recent.set(revisionId, content);
  return content;
}

export const recentRevisions = () => new Map(recent.entries());

export async function contentOfRevision(id: string): Promise<Uint8Array> {
  const known = recent.get(id);
  if (known) return known;
  // Prisma's own queries take ten times as long to hand over bytes.
  const [row] = await query<{ content: Uint8Array }>`SELECT content FROM "Revision" WHERE id = ${id}`;
  if (!row) throw new AppError("not_found", "The file has been deleted meanwhile.");
  return keepIfLong(id, row.content);
}
