import { storableJson } from "../storable";
import { Prisma } from "./generated/client";
import { sql } from "./sql";

const quoted = (names: string[]) => Prisma.raw(names.map((name) => `"${name}"`).join(", "));

/** A model's columns but for some, as the select list of a raw statement. */
export const columns = (fields: Record<string, string>, ...without: string[]) =>
  quoted(Object.values(fields).filter((name) => !without.includes(name)));

/** The same for the fields that a row has. */
export const columnsIn = (row: object) => quoted(Object.keys(row));

interface NewRows {
  Activity: Prisma.ActivityCreateManyInput;
  Run: Prisma.RunCreateManyInput;
  RunStage: Prisma.RunStageCreateManyInput;
}

/**
 * The statement that adds rows to a table. All have the fields of the first. A column that it lacks gets the database's
 * default, so give what Prisma would make: ids, and times, which the database would take in its own zone.
 */
export function insertion<Table extends keyof NewRows>(table: Table, rows: NewRows[Table][]) {
  const [name, given] = [quoted([table]), columnsIn(rows[0] ?? {})];
  return sql`INSERT INTO ${name} (${given})
    SELECT ${given} FROM json_populate_recordset(NULL::${name}, ${storableJson(rows)}::json)`;
}
