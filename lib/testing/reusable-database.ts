import { withConnection } from "@/lib/core/db/connect";
import type { Database } from "@/lib/core/db/embedded/start";
import { freshDatabase } from "./fresh-database";

const COLUMNS = `
  SELECT attrelid::regclass::text AS table, attname FROM pg_attribute JOIN pg_class ON oid = attrelid
  WHERE relkind = 'r' AND relnamespace::regnamespace::text IN ('public', 'graphile_worker') ORDER BY 1, 2`;

const columnsOf = (url: string) =>
  withConnection(url, async (client) => (await client.query<{ table: string }>(COLUMNS)).rows);

/** One database for a series of test files, because emptying one takes far less time than starting one. */
export function reusableDatabase() {
  let current: (Database & { columns: { table: string }[] }) | undefined;
  return {
    /** The address of a migrated database without rows. It is a new one if a test has changed the tables. */
    async emptied(): Promise<string> {
      if (current && JSON.stringify(await columnsOf(current.url)) === JSON.stringify(current.columns)) {
        const tables = new Set(current.columns.map(({ table }) => table));
        const names = [...tables].filter((table) => !table.endsWith("migrations")).join();
        await withConnection(current.url, (client) => client.query(`TRUNCATE ${names} RESTART IDENTITY`));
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
