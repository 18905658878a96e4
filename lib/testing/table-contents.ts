import { withConnection } from "@/lib/core/db/connect";

/** Every row of every table, as JSON. It shares no code with the backup that it is used to judge. */
export const tableContents = (url: string) =>
  withConnection(url, async (client) => {
    await client.query("BEGIN; SET LOCAL timezone = 'UTC'");
    const tables = await client.query(
      "SELECT tablename FROM pg_tables WHERE schemaname = 'public' AND tablename <> '_prisma_migrations'",
    );
    const contents: Record<string, string[]> = {};
    for (const { tablename } of tables.rows) {
      const { rows } = await client.query(`SELECT to_jsonb(t)::text AS json FROM "${tablename}" t`);
      contents[tablename] = rows.map(({ json }) => json).sort();
    }
    return contents;
  });
