import pg from "pg";
import { withConnection } from "@/lib/core/db/connect";
import { appliedMigrations } from "@/lib/core/db/migration-history";
import { AppError } from "@/lib/core/errors";
import manifest from "@/package.json";
import {
  FORMAT,
  FORMAT_VERSION,
  writeArchive,
  type Entry,
  type Header,
  type Job,
  type Rows,
} from "./archive";
import { listTables, PORTABLE_TEXT, type Table } from "./catalogue";
import { keyFingerprint } from "./key-fingerprint";
import { LINE_BYTES } from "./split-lines";

const quote = pg.escapeIdentifier;

const ROWS_MEASURED_AT_ONCE = 2000;

/** Writes a consistent snapshot of the whole database while it is in use. Returns the number of rows. */
export function writeBackup(url: string, file: string, onProgress?: (rows: number) => void): Promise<number> {
  let count = 0;

  async function* lines(client: pg.Client): AsyncGenerator<Header | Entry> {
    await client.query(`BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY; ${PORTABLE_TEXT}`);
    // Otherwise the planner may read a whole table for each of its lines.
    await client.query("SET LOCAL enable_seqscan = off; SET LOCAL jit = off");
    yield await readHeader(client);
    for (const table of await listTables(client))
      for await (const batch of readRows(client, table)) {
        count += batch.rows.length;
        onProgress?.(count);
        yield batch;
      }
    yield* await readSequences(client);
    yield* await readJobs(client);
    await client.query("COMMIT");
    yield { end: { rows: count } };
  }

  return withConnection(url, (client) => writeArchive(file, lines(client))).then(() => count);
}

async function readHeader(client: pg.Client): Promise<Header> {
  const migrations = await appliedMigrations(client);
  if (!migrations.length) throw new AppError("not_found", "This database holds no board to back up.");
  return {
    format: FORMAT,
    version: FORMAT_VERSION,
    release: manifest.version,
    createdAt: new Date().toISOString(),
    migrations,
    keyFingerprint: keyFingerprint(),
  };
}

async function* readRows(client: pg.Client, table: Table): AsyncGenerator<Rows> {
  const columns = Object.keys(table.types);
  const values = columns.map((column) => `${quote(column)}::text`);
  for await (const places of planLines(client, table)) {
    const { rows } = await client.query<(string | null)[]>({
      text: `SELECT ${values} FROM ${quote(table.name)} WHERE ctid = ANY($1::tid[])`,
      values: [places],
      rowMode: "array",
    });
    yield { table: table.name, columns, rows };
  }
}

/**
 * Each line's rows, by their places in the table, which stay the same within the transaction. A row may be
 * a flag or a whole document, so rows are measured before they are read.
 */
async function* planLines(client: pg.Client, { name, types }: Table): AsyncGenerator<string[]> {
  const sizes = Object.entries(types).map(([column, type]) =>
    type === "bytea"
      ? `coalesce(2::float8 * octet_length(${quote(column)}), 0)`
      : `coalesce(octet_length(${quote(column)}::text)::float8, 0)`,
  );
  await client.query(`DECLARE rest NO SCROLL CURSOR FOR
    SELECT ctid::text AS place, ${sizes.join(" + ")} AS size FROM ${quote(name)}`);
  for (;;) {
    const { rows } = await client.query<{ place: string; size: number }>(
      `FETCH ${ROWS_MEASURED_AT_ONCE} FROM rest`,
    );
    if (!rows.length) break;
    let line = { places: [] as string[], bytes: 0 };
    for (const { place, size } of rows) {
      if (line.bytes && line.bytes + size > LINE_BYTES) {
        yield line.places;
        line = { places: [], bytes: 0 };
      }
      line.places.push(place);
      line.bytes += size;
    }
    yield line.places;
  }
  await client.query("CLOSE rest");
}

async function readSequences(client: pg.Client): Promise<Entry[]> {
  const { rows } = await client.query<{ sequence: string; value: string }>(`
    SELECT sequencename AS sequence, last_value::text AS value FROM pg_sequences
    WHERE schemaname = current_schema() AND last_value IS NOT NULL`);
  return rows;
}

/** The jobs that are waiting or under way, so that runs and deliveries go on after a restore. */
async function readJobs(client: pg.Client): Promise<Entry[]> {
  const { rows } = await client.query<Job>(`
    SELECT identifier AS name, payload::text, run_at::text AS "runAt", max_attempts AS "maxAttempts", key
    FROM graphile_worker._private_jobs job JOIN graphile_worker._private_tasks task ON task.id = task_id
    WHERE attempts < max_attempts OR locked_at IS NOT NULL ORDER BY job.id`);
  return rows.map((job) => ({ job }));
}
