import fs from "node:fs";
import path from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { afterAll, beforeAll, expect, test } from "vitest";
import { databaseUrl, db } from "@/lib/core/db/client";
import { useDatabase } from "@/lib/testing/database";
import { emptyDatabase } from "@/lib/testing/fresh-database";
import { tableContents } from "@/lib/testing/table-contents";
import { removeFolder, temporaryFolder } from "@/lib/testing/temporary-folder";
import { readArchive } from "./archive";
import { checkBackup, restoreBackup } from "./restore-backup";
import { LINE_BYTES } from "./split-lines";
import { writeBackup } from "./write-backup";

useDatabase();

const LARGE = 900_000;
const folder = temporaryFolder();
const file = path.join(folder, "board.jsonl.gz");
const linesOf = (name) => gunzipSync(fs.readFileSync(name)).toString().trimEnd().split("\n");
afterAll(() => removeFolder(folder));

beforeAll(async () => {
  const values = [...Array(70).fill("small"), ...Array(12).fill("é".repeat(LARGE / 2))];
  await db().setting.createMany({ data: values.map((value, n) => ({ key: `${n}`, value })) });
  await writeBackup(databaseUrl(), file);
});

test("large rows after small ones do not make a long line", () => {
  expect(Math.max(...linesOf(file).map((line) => Buffer.byteLength(line)))).toBeLessThan(LINE_BYTES + LARGE);
});

test("a backup with all of them in one line, as release 0.1 wrote it, restores in parts", async ({
  onTestFinished,
}) => {
  const [header, ...entries] = linesOf(file).map((line) => JSON.parse(line));
  const settings = entries.filter(({ table }) => table === "Setting");
  const joined = { ...settings[0], rows: settings.flatMap(({ rows }) => rows) };
  const lines = [header, joined, ...entries.filter((entry) => !settings.includes(entry))];
  const old = path.join(folder, "old.jsonl.gz");
  fs.writeFileSync(old, gzipSync(lines.map((line) => `${JSON.stringify(line)}\n`).join("")));

  for await (const line of readArchive(old))
    expect(JSON.stringify(line).length).toBeLessThan(LINE_BYTES + LARGE);
  const { url, stop } = await emptyDatabase();
  onTestFinished(stop);
  await restoreBackup(url, await checkBackup(old));
  expect(await tableContents(url)).toEqual(await tableContents(databaseUrl()));
});
