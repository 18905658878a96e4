import type pg from "pg";
import { withConnection } from "@/lib/core/db/connect";

const TEXT = "NULL \\N \"quoted\" 'single' \\ {a,b}\t\r\n\u2028 é 🙂 ";

const AWKWARD: Record<string, unknown> = {
  text: TEXT,
  _text: [TEXT, "", "NULL"],
  bool: true,
  int4: 2 ** 31 - 1,
  int8: "9007199254740993",
  float8: 0.1 + 0.2,
  bytea: Buffer.from([0, 255, 92, 10]),
  jsonb: `{"text": ${JSON.stringify(TEXT)}, "exact": 12345678901234567890.10, "none": null}`,
  timestamp: "2026-03-04 05:06:07.089",
  timestamptz: "2026-03-04 05:06:07.089+05:30",
  tsvector: "'it''s':1A é:2",
};

const COLUMNS = `
  SELECT attname AS name, typname AS type, (SELECT min(enumlabel::text) FROM pg_enum WHERE enumtypid = atttypid) AS label
  FROM pg_attribute JOIN pg_type ON pg_type.oid = atttypid
  WHERE attrelid = $1::regclass AND attnum > 0 AND NOT attisdropped`;

async function insertRow(client: pg.Client, table: string): Promise<void> {
  const { rows } = await client.query(COLUMNS, [table]);
  const values = rows.map(({ type, label }) => {
    if (label ?? type in AWKWARD) return label ?? AWKWARD[type];
    throw new Error(`Add an awkward value of the type ${type}.`);
  });
  const names = rows.map(({ name }) => `"${name}"`);
  await client.query(
    `INSERT INTO ${table} (${names}) VALUES (${values.map((_, at) => `$${at + 1}`)})`,
    values,
  );
}

/** Adds one awkward row to every table. All values of a type are the same, so every foreign key finds its row. */
export const fillTables = (url: string) =>
  withConnection(url, async (client) => {
    const { rows } = await client.query(`
      SELECT quote_ident(tablename) AS name FROM pg_tables
      WHERE schemaname = 'public' AND tablename <> '_prisma_migrations'`);
    const waiting = rows.map(({ name }) => name);
    for (let tries = waiting.length ** 2; waiting.length; tries--) {
      const table = waiting.shift();
      await insertRow(client, table).catch((error) => {
        const lacksParent = error.code === "23503";
        if (!lacksParent || !tries) throw error;
        waiting.push(table);
      });
    }
  });
