import type pg from "pg";
import { withConnection } from "../connect";
import { log } from "@/lib/core/log";
import { repeat } from "@/lib/core/repeat";

const CHECKPOINT_BYTES = 32 * 2 ** 20;

/** Much as autovacuum chooses them, with a higher floor because nothing else runs during a vacuum. */
const WORN_TABLES = `
  SELECT relid::regclass::text AS name FROM pg_stat_all_tables
  WHERE schemaname <> 'pg_toast' AND relname <> 'pg_statistic'
    AND greatest(n_dead_tup, n_mod_since_analyze) > 200 + 0.2 * n_live_tup`;

async function tidy(client: pg.Client): Promise<void> {
  const { rows } = await client.query<{ name: string }>(WORN_TABLES);
  for (const { name } of rows) await client.query(`VACUUM (ANALYZE) ${name}`);
  const backlog = await client.query(
    "SELECT 1 FROM pg_control_checkpoint() WHERE pg_current_wal_lsn() - redo_lsn > $1",
    [CHECKPOINT_BYTES],
  );
  if (backlog.rows.length) await client.query("CHECKPOINT");
}

const wasShutDown = (error: unknown) => (error as { code?: unknown }).code === "57P01";

/** PGlite has no autovacuum and no checkpointer, so its tables and its log would only ever grow. */
export const startUpkeep = (url: string, everyMs: number) =>
  repeat(
    everyMs,
    () => withConnection(url, tidy),
    (error) => wasShutDown(error) || log.warn("The embedded database could not be tidied", { error }),
  );
