import fs from "node:fs";
import path from "node:path";
import { afterAll, expect, test } from "vitest";
import { getStorage } from "@/lib/server/backup/contracts";
import { runningDatabaseUrl } from "@/lib/core/db/embedded/lock";
import { getRun } from "@/lib/runs/contracts";
import { runCommand, startTestBoard } from "@/lib/testing/board";
import { folderWith } from "@/lib/testing/folders";
import { startModelServer } from "@/lib/testing/model-server";
import { startPostgres } from "@/lib/testing/postgres-server";
import { tableContents } from "@/lib/testing/table-contents";
import { heldReply, prepareRun, watchRun } from "@/lib/testing/workload";

const model = await startModelServer();
const postgres = await startPostgres();
afterAll(() => Promise.all([model.close(), postgres.close()]));

test("a board moves from the embedded database to PostgreSQL in the middle of a run", async ({
  onTestFinished,
}) => {
  const dataDir = folderWith();
  const before = await startTestBoard({ env: model.env, dataDir, embedded: true });
  onTestFinished(before.close);
  await watchRun(before.api, await (await prepareRun(before.api, "finished"))()).ended;
  const reply = heldReply();
  model.script = reply.script;
  const run = await (await prepareRun(before.api, "under-way", { stages: ["look"] }))();
  await expect.poll(async () => (await before.api.call(getRun, { run })).status).toBe("running");
  await expect.poll(() => model.calls.at(-1).system).toContain("LOOK");

  const file = (await before.cli("backup", folderWith())).trim();
  const { Revision } = await tableContents(await runningDatabaseUrl(dataDir));
  await before.process.stop();
  reply.release();
  expect(fs.statSync(file).mode & 0o077).toBe(0);

  const env = { ...model.env, DATABASE_URL: postgres.url };
  const restore = () => runCommand(["restore", file, "--data", dataDir], env);
  expect(await restore()).toMatchObject({ code: 0, stderr: "" });
  expect((await tableContents(postgres.url)).Revision).toEqual(Revision);
  expect(await restore()).toMatchObject({ code: 1, stderr: expect.stringContaining("already has data") });

  const after = await startTestBoard({ env, dataDir });
  onTestFinished(after.close);
  const viewer = watchRun(after.api, run);
  await viewer.ended;
  expect(viewer.textOf("look")).toBe("first last");
  expect(await after.api.call(getStorage, {})).toMatchObject({ database: "postgresql" });

  const back = path.join(folderWith(), "data");
  const restored = await runCommand([
    "restore",
    (await after.cli("backup", folderWith())).trim(),
    "--data",
    back,
  ]);
  expect(restored).toMatchObject({ code: 0, stderr: expect.stringContaining("copy its old secret.key") });
  expect(await runCommand(["backup", folderWith(), "--data", back])).toMatchObject({ code: 0 });
});

test("nothing is made where there is no board to back up, or no backup to restore", async () => {
  const folder = folderWith({ "notes.txt": "not a backup" });
  const data = ["--data", path.join(folder, "data")];
  expect((await runCommand(["backup", folder, ...data])).stderr).toContain("There is no board in");
  expect((await runCommand(["restore", path.join(folder, "notes.txt"), ...data])).stderr).toContain(
    "not a swarmboard backup",
  );
  expect(fs.readdirSync(folder)).toEqual(["notes.txt"]);
});
