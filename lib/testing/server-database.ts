import { randomBytes } from "node:crypto";
import { withConnection } from "@/lib/core/db/connect";
import type { Database } from "@/lib/core/db/embedded/start";

/** A database on a PostgreSQL server, gone after `stop`. Empty, unless a template is named. */
export async function createServerDatabase(server: string, template = "template0"): Promise<Database> {
  const name = `swarmboard_test_${randomBytes(6).toString("hex")}`;
  const run = async (sql: string) => void (await withConnection(server, (client) => client.query(sql)));
  await run(`CREATE DATABASE ${name} TEMPLATE ${template}`);
  const url = new URL(server);
  url.pathname = name;
  return { url: url.href, stop: () => run(`DROP DATABASE ${name} WITH (FORCE)`) };
}
