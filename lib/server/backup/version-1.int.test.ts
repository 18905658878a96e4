import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { db, disconnect } from "@/lib/core/db/client";
import { getFile } from "@/lib/projects/documents/contracts";
import { findProviders, requireProvider } from "@/lib/models/find-providers";
import { listThreads } from "@/lib/team/comments/contracts";
import { decideGate } from "@/lib/runs/contracts";
import { bootstrap } from "../bootstrap";
import { getReport, listTasks } from "@/lib/projects/tasks/contracts";
import { restClient } from "@/lib/testing/api";
import { useWorker } from "@/lib/testing/database";
import { emptyDatabase } from "@/lib/testing/fresh-database";
import { openBrowser, PASSWORD } from "@/lib/testing/people";
import { readView } from "@/lib/testing/run-events";
import { reach, useModelServer } from "@/lib/testing/runs";
import { checkBackup, restoreBackup } from "./restore-backup";

// The fixture was written by the first release, and must never be made again by a later one.
const FIXTURE = "lib/server/backup/fixtures/version-1.jsonl.gz";
const FIXTURE_KEY = "the-key-of-the-version-1-fixture";
const project = "prices";
const api = restClient();

let database;
beforeAll(async () => {
  database = await emptyDatabase();
  process.env.DATABASE_URL = database.url;
  await restoreBackup(database.url, await checkBackup(FIXTURE));
  await bootstrap();
});
afterAll(() => disconnect().then(database.stop));
useModelServer();
useWorker();

test("its documents, verdicts and comments read as they did", async () => {
  expect((await api.call(getFile, { project, path: "AGENTS.md" })).text).toContain("Сначала измерь. 🙂");
  expect((await api.call(listTasks, { project, q: "stale prices" })).items).toMatchObject([{ key: "T-1" }]);
  const [{ hypotheses }] = (await api.call(getReport, { project })).tasks;
  expect(hypotheses.map(({ verdicts }) => verdicts.at(-1).status)).toEqual(["confirmed", "refuted"]);
  expect(JSON.stringify(await api.call(listThreads, { project, path: "AGENTS.md" }))).toContain(
    "Measure what?",
  );
});

test("without the key, people still sign in and a provider asks for its own again", async () => {
  const browser = openBrowser();
  expect((await browser.auth("sign-in", { email: "reviewer@example.com", password: PASSWORD })).status).toBe(
    200,
  );
  await expect(requireProvider("stored")).rejects.toThrow("must enter it again");
});

test("with the key, a provider has its own", async ({ onTestFinished }) => {
  vi.stubEnv("SWARMBOARD_SECRET", FIXTURE_KEY);
  onTestFinished(() => void vi.unstubAllEnvs());
  expect(await findProviders()).toContainEqual(
    expect.objectContaining({ id: "stored", apiKey: "a-stored-key" }),
  );
});

test("the run that waited at a gate goes on to its end", async () => {
  const { id: run } = await db().run.findFirstOrThrow({ where: { status: "waiting" } });
  await api.call(decideGate, { run, stage: "doubt", decision: "approve" });
  await reach(run, "done");
  expect(await readView(api, run)).toMatchObject({ status: "done" });
});
