import { spawn } from "node:child_process";
import { once } from "node:events";
import pg from "pg";
import { afterAll, expect, test } from "vitest";
import { databaseUrl, transaction } from "../client";
import { execute, query } from "../sql";
import { useDatabase } from "@/lib/testing/database";

// With TEST_DATABASE_URL these run against PostgreSQL itself, which shows that they ask for its behaviour.
useDatabase();

const clients = [];
afterAll(() => Promise.all(clients.map((client) => client.end())));

async function connect() {
  const client = new pg.Client(databaseUrl());
  clients.push(client.on("error", () => {}));
  await client.connect();
  return client;
}

const inLanes = (lanes, turns, work) =>
  Promise.all(
    Array.from({ length: lanes }, async (_, lane) => {
      const client = await connect();
      for (let turn = 0; turn < turns; turn++) await work(client, lane * turns + turn);
    }),
  );

test("concurrent clients each get their own answers, among errors and large values", async () => {
  await inLanes(10, 30, async (client, n) => {
    const text = `${n}é`.repeat(n % 25 ? 3 : 60_000);
    if (n % 3 === 0) await expect(client.query("SELECT $1::int", [`bad ${n}`])).rejects.toThrow(`"bad ${n}"`);
    const { rows } = await client.query("SELECT $1::text AS text", [text]);
    expect(rows[0].text === text).toBe(true);
  });
});

test("transactions do not mix, and those that fail leave nothing", async () => {
  await execute`CREATE TABLE counter AS SELECT 0 AS n`;
  const outcomes = await Promise.allSettled(
    Array.from({ length: 60 }, (_, index) =>
      transaction(async () => {
        const [{ n }] = await query`SELECT n FROM counter FOR UPDATE`;
        await execute`UPDATE counter SET n = ${n + 1}`;
        if (index % 6 === 0) await execute`SELECT 1 / 0`;
        if (index % 6 === 1) throw new Error("changed my mind");
      }),
    ),
  );
  expect(outcomes.filter(({ status }) => status === "fulfilled")).toHaveLength(40);
  expect(await query`SELECT n FROM counter`).toEqual([{ n: 40 }]);
});

test("two clients may give one name to different statements", async () => {
  await inLanes(2, 2, async (client, n) => {
    const lane = Math.floor(n / 2);
    const { rows } = await client.query({ name: "same", text: `SELECT ${lane} AS lane` });
    expect(rows).toEqual([{ lane }]);
  });
});

test("a statement that is sent again sees its table as it is now, and a failure leaves no trace", async () => {
  const [one, other] = await Promise.all([connect(), connect()]);
  const read = async (client) => (await client.query("SELECT * FROM shapes WHERE $1", [true])).rows;
  await expect(read(one)).rejects.toThrow("does not exist");
  await one.query("CREATE TABLE shapes AS SELECT 3 AS sides");
  for (const client of [one, other, one]) expect(await read(client)).toEqual([{ sides: 3 }]);

  await other.query("ALTER TABLE shapes ADD name text DEFAULT 'triangle'");
  expect(await read(one)).toEqual([{ sides: 3, name: "triangle" }]);
});

test("any number of different statements can be sent", async () => {
  const client = await connect();
  for (let n = 0; n < 1200; n++)
    expect((await client.query(`SELECT $1::int + ${n % 600} AS sum`, [1])).rows).toEqual([
      { sum: (n % 600) + 1 },
    ]);
  const { rows } = await client.query("SELECT count(*)::int FROM pg_prepared_statements");
  expect(rows[0].count).toBeLessThan(600);
});

test("a notification reaches those who listen, once it is committed", async () => {
  const [listener, leaver, sender] = await Promise.all([connect(), connect(), connect()]);
  const heard = [];
  for (const [name, client] of Object.entries({ listener, leaver, sender }))
    client.on("notification", ({ payload }) => heard.push(`${name} ${payload}`));
  await listener.query("LISTEN news");
  await leaver.query('LISTEN "news"');
  await leaver.query("UNLISTEN news");

  await sender.query("BEGIN; NOTIFY news, 'withdrawn'; ROLLBACK");
  await sender.query("NOTIFY news, 'sent'");
  await expect.poll(() => heard.length).toBeGreaterThan(0);
  await Promise.all([leaver.query("SELECT 1"), sender.query("SELECT 1")]);
  expect(heard).toEqual(["listener sent"]);
});

test("a client killed inside a transaction is rolled back, and the others go on", async () => {
  const survivor = await connect();
  await survivor.query("CREATE TABLE notes (text text PRIMARY KEY)");
  const script = `
    const client = new (require("pg").Client)(process.env.DATABASE_URL);
    client.connect().then(() => client.query("BEGIN; INSERT INTO notes VALUES ('a'), ('b')")).then(console.log);`;
  const victim = spawn(process.execPath, ["-e", script]);
  await once(victim.stdout, "data");

  const waiting = survivor.query("INSERT INTO notes VALUES ('a')");
  victim.kill("SIGKILL");
  await waiting;
  expect((await survivor.query("SELECT text FROM notes")).rows).toEqual([{ text: "a" }]);
});
