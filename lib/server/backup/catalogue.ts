import type pg from "pg";

export interface Table {
  name: string;
  /** Each column's type, by its name. */
  types: Record<string, string>;
}

/** Pins the settings on which a value's text depends, for the open transaction. */
export const PORTABLE_TEXT = `
  SET LOCAL datestyle = 'ISO, MDY'; SET LOCAL timezone = 'UTC';
  SET LOCAL bytea_output = 'hex'; SET LOCAL extra_float_digits = 3`;

/** Asked of the database and not of the schema, so that data of an earlier release can be backed up too. */
export async function listTables(client: pg.Client): Promise<Table[]> {
  const { rows } = await client.query<Table>(`
    SELECT relname AS name, json_object_agg(attname, format_type(atttypid, atttypmod) ORDER BY attnum) AS types
    FROM pg_class JOIN pg_attribute ON attrelid = pg_class.oid
    WHERE relnamespace = current_schema()::regnamespace AND relkind = 'r' AND relname <> '_prisma_migrations'
      AND attnum > 0 AND NOT attisdropped AND attgenerated = ''
    GROUP BY relname ORDER BY relname`);
  return rows;
}
