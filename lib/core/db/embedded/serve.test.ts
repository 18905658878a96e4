import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import path from "node:path";
import v8 from "node:v8";
import vm from "node:vm";
import pg from "pg";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { withConnection } from "../connect";
import { freshDataFolder } from "@/lib/testing/fresh-database";
import { removeFolder, temporaryFolder } from "@/lib/testing/temporary-folder";
import { bridgeUrl } from "./address";
import { openPglite } from "./open";
import { serveDatabase } from "./serve";

const socketDir = temporaryFolder();
const url = bridgeUrl(socketDir);
const sql = (text) => withConnection(url, async (client) => (await client.query(text)).rows);
let dataDir, close;

beforeAll(async () => {
  dataDir = await freshDataFolder();
  close = await serveDatabase({ dataDir, socketDir, idleInTransactionMs: 300, upkeepMs: 100 });
  await sql("CREATE TABLE notes (text text)");
});

afterAll(async () => {
  await close();
  [dataDir, socketDir].forEach(removeFolder);
});

test("every commit is flushed to the disk before it is acknowledged", async () => {
  const fsync = vi.spyOn(fs, "fsyncSync");
  for (let commit = 0; commit < 20; commit++) {
    fsync.mockClear();
    await sql("INSERT INTO notes VALUES ('kept')");
    expect(fsync).toHaveBeenCalled();
  }
  fsync.mockRestore();
});

test("the timer gives back the space of deleted rows and checkpoints the log", async () => {
  const [{ start }] = await sql("SELECT pg_current_wal_lsn() AS start");
  await sql("CREATE TABLE churn AS SELECT repeat('x', 1500) FROM generate_series(1, 25000)");
  await sql("DELETE FROM churn");
  await expect.poll(() => sql("SELECT pg_relation_size('churn')::int AS bytes")).toEqual([{ bytes: 0 }]);
  await expect
    .poll(() => sql(`SELECT redo_lsn > '${start}' AS moved FROM pg_control_checkpoint()`))
    .toEqual([{ moved: true }]);
});

test("answers are not kept in memory", async () => {
  v8.setFlagsFromString("--expose-gc");
  const collect = vm.runInNewContext("gc");
  const heapAfter = async (megabytes) => {
    await sql(`SELECT repeat('x', 10000) FROM generate_series(1, ${megabytes * 100})`).then(() => {});
    collect();
    return process.memoryUsage().heapUsed;
  };
  const before = await heapAfter(1);
  expect((await heapAfter(20)) - before).toBeLessThan(10e6);
});

test("a client that idles in a transaction is dropped, so that it cannot hold up everyone", async () => {
  const idler = new pg.Client(url);
  const errors = [];
  idler.on("error", (error) => errors.push(error.code));
  await idler.connect();
  await idler.query("BEGIN; INSERT INTO notes VALUES ('abandoned')");
  expect(await sql("SELECT * FROM notes WHERE text = 'abandoned'")).toEqual([]);
  await expect.poll(() => errors).toContain("25P03");
});

test("a client that speaks another protocol is dropped", async () => {
  const stranger = net.connect(path.join(socketDir, ".s.PGSQL.5432"));
  stranger.write("GET / HTTP/1.1\r\n\r\n");
  await once(stranger, "close");
  expect(await sql("SELECT 1 AS one")).toEqual([{ one: 1 }]);
});

test("data of another PostgreSQL version is refused and left as it is", async () => {
  const other = path.join(socketDir, "other");
  fs.mkdirSync(path.join(other, "database"), { recursive: true });
  fs.writeFileSync(path.join(other, "database/PG_VERSION"), "20\n");
  await expect(openPglite(other)).rejects.toThrow("holds PostgreSQL 20 data");
  expect(fs.readdirSync(path.join(other, "database"))).toEqual(["PG_VERSION"]);
});
