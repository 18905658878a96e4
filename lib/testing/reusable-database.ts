import { withConnection } from "@/lib/core/db/connect";
import type { Database } from "@/lib/core/db/embedded/start";
import { freshDatabase } from "./fresh-database";

const COLUMNS = `
  SELECT attrelid::regclass::text AS table, attname FROM pg_attribute JOIN pg_class ON oid = attrelid
  WHERE relkind = 'r' AND relnamespace::regnamespace::text IN ('public', 'graphile_worker') ORDER BY 1, 2`;

const columnsOf = (url: string) =>
  withConnection(url, async (client) => (await client.query<{ table: string }>(COLUMNS)).rows);

/** `TRUNCATE` would make every table's and index's files anew, which takes ten times as long. */
function empty(url: string, tables: Set<string>) {
  const statements = [
    // Switches off foreign keys, and the triggers that keep some tables append-only.
    "SET LOCAL session_replication_role = replica",
    ...[...tables].filter((table) => !table.endsWith("migrations")).map((table) => `DELETE FROM ${table}`),
    "SELECT setval(seqrelid, 1, false) FROM pg_sequence",
  ];
  return withConnection(url, (client) => client.query(statements.join(";")));
}

/** One database for a series of test files, because emptying one takes far less time than starting one. */
export function reusableDatabase() {
  let current: (Database & { columns: { table: string }[] }) | undefined;
  return {
    /** The address of a migrated database without rows. It is a new one if a test has changed the tables. */
    async emptied(): Promise<string> {
      if (current && JSON.stringify(await columnsOf(current.url)) === JSON.stringify(current.columns)) {
        await empty(current.url, new Set(current.columns.map(({ table }) => table)));
      } else {
        await current?.stop();
        const database = await freshDatabase();
        current = { ...database, columns: await columnsOf(database.url) };
      }
      return current.url;
    },
    stop: () => current?.stop(),
  };
}
