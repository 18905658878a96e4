import fs from "node:fs";
import path from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import { z } from "zod";
import { databaseUrl, db } from "@/lib/core/db/client";
import { withConnection } from "@/lib/core/db/connect";
import { readMigrations } from "@/lib/core/db/migrations";
import { defineJob, enqueue } from "@/lib/core/jobs/queue";
import { restClient } from "@/lib/testing/api";
import { useDatabase } from "@/lib/testing/database";
import { fillTables } from "@/lib/testing/fill-tables";
import { emptyDatabase } from "@/lib/testing/fresh-database";
import { tableContents } from "@/lib/testing/table-contents";
import { removeFolder, temporaryFolder } from "@/lib/testing/temporary-folder";
import { downloadBackup, getStorage } from "./contracts";
import { checkBackup, restoreBackup } from "./restore-backup";
import { upgrade } from "./upgrade";
import { writeBackup } from "./write-backup";

useDatabase();

const folder = temporaryFolder();
const file = path.join(folder, "board.jsonl.gz");
const next = {
  name: "9999_next",
  checksum: "next",
  sql: `CREATE TABLE "Next" AS SELECT count(*) FROM "Setting"`,
};
const query = (url, sql) => withConnection(url, async (client) => (await client.query(sql)).rows);
vi.stubEnv("SWARMBOARD_DATA", folder);
afterAll(() => removeFolder(folder));

beforeAll(async () => {
  await fillTables(databaseUrl());
  await db().setting.createMany({
    data: Array.from({ length: 2000 }, (_, n) => ({ key: `${n}`, value: n })),
  });
  await db().activity.create({ data: { type: "first", summary: "", actorName: "" } });
  await enqueue(defineJob({ name: "later", payload: z.object({ n: z.int() }) }), { n: 7 }, { key: "seven" });
  await writeBackup(databaseUrl(), file);
});

test("every table comes back equal, in a later release too, and only once", async ({ onTestFinished }) => {
  const { url, stop } = await emptyDatabase();
  onTestFinished(stop);
  const failing = await checkBackup(file, [...readMigrations(), { ...next, sql: "SELECT 1 / 0" }]);
  await expect(restoreBackup(url, failing)).rejects.toThrow("nothing was changed");
  expect(await tableContents(url)).toEqual({});

  const backup = await checkBackup(file, [...readMigrations(), next]);
  await restoreBackup(url, backup);
  const original = await tableContents(databaseUrl());
  expect(Object.values(original).every((rows) => rows.length)).toBe(true);
  expect(await tableContents(url)).toEqual({ ...original, Next: ['{"count": 2001}'] });

  expect(await query(url, `SELECT nextval('"Activity_id_seq"')::int AS id`)).toEqual([{ id: 2 }]);
  expect(await query(url, "SELECT key, payload FROM graphile_worker._private_jobs")).toEqual([
    { key: "seven", payload: { n: 7 } },
  ]);
  await expect(query(url, `DELETE FROM "Revision"`)).rejects.toThrow("append-only");
  await expect(query(url, `UPDATE "Task" SET "projectId" = 'none'`)).rejects.toThrow("foreign key");
  await expect(restoreBackup(url, backup)).rejects.toThrow("already has data");
});

describe("an archive is refused before any database is touched", () => {
  const edited = (edit) => (bytes) => gzipSync(edit(gunzipSync(bytes).toString()));
  test.each([
    ["empty", () => "", "not a swarmboard backup"],
    ["unpacked", gunzipSync, "still compressed"],
    ["something else", () => gzipSync('{"name":"x"}'), "not a swarmboard backup"],
    ["cut short", (bytes) => bytes.subarray(0, -40), "damaged"],
    ["without its checksum", (bytes) => bytes.subarray(0, -6), "damaged"],
    [
      "with a changed byte",
      (bytes) => bytes.map((byte, at) => (at === bytes.length >> 1 ? ~byte : byte)),
      "damaged",
    ],
    ["without its end", edited((text) => text.replace(/.*\n$/, "")), "incomplete"],
    ["without some rows", edited((text) => text.replace(/^\{"table":"Task"[^\n]*\n/m, "")), "incomplete"],
    ["in a newer format", edited((text) => text.replace('"version":1', '"version":2')), "newer release"],
    ["with a newer schema", edited((text) => text.replace('"name":"', '"name":"9')), "newer release"],
  ])("%s", async (_, spoil, reason) => {
    fs.writeFileSync(`${file}.bad`, spoil(fs.readFileSync(file)));
    await expect(checkBackup(`${file}.bad`)).rejects.toThrow(reason);
  });

  test("missing", () => expect(checkBackup(`${file}.none`)).rejects.toThrow("Cannot read"));
});

test("a download is a whole backup without the key, and is recorded", async () => {
  await db().activity.create({ data: { type: "second", summary: "", actorName: "" } });
  const bytes = Buffer.from(await (await restClient().download(downloadBackup, {})).arrayBuffer());
  fs.writeFileSync(`${file}.download`, bytes);
  expect((await checkBackup(`${file}.download`)).rows).toBeGreaterThan(2000);
  expect(gunzipSync(bytes).toString()).not.toContain(process.env.SWARMBOARD_SECRET);
  expect((await restClient().call(getStorage, {})).lastDownload).not.toBeNull();
  expect(fs.readdirSync(path.join(folder, "backups"))).toEqual([]);
});

test("an upgrade backs up first, and does not begin if it cannot", async () => {
  const migrations = [...readMigrations(), next];
  vi.stubEnv("SWARMBOARD_DATA", file);
  await expect(upgrade(databaseUrl(), migrations)).rejects.toThrow("was not upgraded");
  expect(await tableContents(databaseUrl())).not.toHaveProperty("Next");

  vi.stubEnv("SWARMBOARD_DATA", path.join(folder, "upgraded"));
  await upgrade(databaseUrl(), migrations);
  await upgrade(databaseUrl(), migrations);
  const backups = path.join(folder, "upgraded/backups");
  const [name, ...others] = fs.readdirSync(backups);
  expect(others).toEqual([]);
  expect((await checkBackup(path.join(backups, name), migrations)).later).toEqual([next]);
  expect(await tableContents(databaseUrl())).toHaveProperty("Next");
});
