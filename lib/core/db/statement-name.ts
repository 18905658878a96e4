import { createHash } from "node:crypto";
import { LRUCache } from "lru-cache";

/** A statement with more values than this is bulk work, which needs a plan for the tables as they are now. */
const MAX_VALUES = 40;

const names = new LRUCache<string, string>({
  max: 1000,
  memoMethod: (sql) => createHash("sha1").update(sql).digest("base64"),
});

/**
 * A statement with a name is planned once for each connection, and planning takes PostgreSQL longer than running
 * most of ours. Connections are renewed, so no plan outlives its tables' sizes for long.
 */
export function statementName({ sql, args }: { sql: string; args: unknown[] }): string {
  const values = args.flat();
  const isBulk =
    values.length > MAX_VALUES || values.some((value) => typeof value === "string" && value.length > 20_000);
  return !values.length || isBulk ? "" : names.memo(sql);
}
