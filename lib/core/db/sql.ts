import pg from "pg";
import { driver } from "./client";
import { gatherWrites } from "./gather-writes";
import { Prisma } from "./generated/client";

/*
 * Statements written in SQL. They go straight to the driver, in the open transaction if there is one: Prisma's own
 * `$queryRaw` takes several times as long as most of them do. Whatever is put into a template is sent as a value,
 * unless it is a piece of `sql`.
 */

export const { sql } = Prisma;
export type Sql = Prisma.Sql;

/** Prisma keeps its times in UTC and without a zone. The driver would take them for local ones. */
const types = new pg.TypeOverrides();
types.setTypeParser(pg.types.builtins.TIMESTAMP, (text) => new Date(`${text}Z`));
const inUtc = (value: unknown): unknown =>
  value instanceof Date ? value.toISOString() : Array.isArray(value) ? value.map(inUtc) : value;

function send({ text, values }: Sql) {
  const { pool, connection, nameOf } = driver();
  const name = nameOf?.({ sql: text, args: values });
  if (connection) gatherWrites(connection.connection.stream);
  return (connection ?? pool).query({ name, text, values: values.map(inUtc), types });
}

/** Gives the rows. Bytes come as a `Buffer`. A `bigint` or a `numeric` comes as text, so cast it. */
export async function query<Row>(template: TemplateStringsArray, ...values: unknown[]): Promise<Row[]> {
  return (await send(sql(template, ...values))).rows as Row[];
}

/** For a statement that always gives a row. */
export async function queryOne<Row>(template: TemplateStringsArray, ...values: unknown[]): Promise<Row> {
  const [row] = await query<Row>(template, ...values);
  if (!row) throw new Error("A statement gave no row.");
  return row;
}

/** Gives the number of rows that it has changed or selected. */
export async function execute(template: TemplateStringsArray, ...values: unknown[]): Promise<number> {
  return (await send(sql(template, ...values))).rowCount ?? 0;
}

/**
 * For a statement whose result is of no use. A transaction does not wait for it, so it travels with the next one. If it
 * fails, so does the transaction, or the part of it that `orUndo` guards.
 */
export async function post(template: TemplateStringsArray, ...values: unknown[]): Promise<void> {
  const sent = send(sql(template, ...values));
  const { unanswered } = driver();
  if (!unanswered) return void (await sent);
  unanswered.push(sent);
  sent.catch(() => {});
}
