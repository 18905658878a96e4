import { afterAll, beforeAll, expect, test } from "vitest";
import { checkBackup, restoreBackup } from "@/lib/server/backup/restore-backup";
import { db, disconnect } from "@/lib/core/db/client";
import { bootstrap } from "@/lib/server/bootstrap";
import { restClient } from "@/lib/testing/api";
import { emptyDatabase } from "@/lib/testing/fresh-database";
import { getReport, getTask, listVerdicts } from "./contracts";

const api = restClient();
const task = { project: "example", task: "SWARM-1" };

let database;
beforeAll(async () => {
  database = await emptyDatabase();
  process.env.DATABASE_URL = database.url;
  // Written by the first release, which showed "Confirmed, but not recommended" and "Refined: one protocol" as facts.
  await restoreBackup(database.url, await checkBackup("lib/server/backup/fixtures/version-1.jsonl.gz"));
});
afterAll(() => disconnect().then(database.stop));

test("an upgrade appends to the ledger what has become a guess, once, and nothing else", async () => {
  const entries = () => db().verdict.findMany({ orderBy: { id: "asc" } });
  const before = await entries();
  await bootstrap();
  await bootstrap();
  const after = await entries();
  expect(after.slice(0, before.length)).toEqual(before);
  expect(after.slice(before.length)).toMatchObject(
    ["H3", "H6"].map((hypothesis) => ({ hypothesis, iteration: 1, action: "replaced", sure: false })),
  );

  const { items } = await api.call(listVerdicts, { ...task, hypothesis: "H3" });
  expect(items.filter(({ iteration }) => iteration === 1)).toMatchObject([
    { status: "confirmed", sure: true },
    { status: "confirmed", sure: false },
  ]);
  const { hypotheses, iterations } = await api.call(getTask, task);
  const guess = hypotheses.find(({ id }) => id === "H3").verdicts.find(({ iteration }) => iteration === 1);
  expect(guess).toMatchObject({ sure: false, cell: 3 });
  expect(iterations[0].configurations.map(({ sure }) => sure)).toEqual(Array(9).fill(true));
  const { warnings } = await api.call(getReport, { project: task.project });
  expect(warnings).toMatchObject([
    { file: guess.path, line: guess.line },
    { file: guess.path, message: expect.stringMatching(/^H6/) },
  ]);
});
