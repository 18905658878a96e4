import { afterAll, expect, test } from "vitest";
import { listRevisions } from "@/lib/projects/documents/contracts";
import { getRun } from "@/lib/runs/contracts";
import { launchReady, startTestBoard } from "@/lib/testing/board";
import { startModelServer } from "@/lib/testing/model-server";
import { startPostgres } from "@/lib/testing/postgres-server";
import { heldReply, isHealthy, prepareRun, watchRun } from "@/lib/testing/workload";

const STAGES = ["look", "doubt"];

const model = await startModelServer();
const postgres = await startPostgres();
const env = {
  ...model.env,
  DATABASE_URL: postgres.url,
  SWARMBOARD_SECRET: process.env.SWARMBOARD_SECRET,
  // Four runs then need both workers.
  SWARMBOARD_CONCURRENCY: "3",
};
const startWeb = () => startTestBoard({ command: "web", env });
const startWorker = () => launchReady(["worker"], env);

// All at once on an empty database, as an orchestrator would start them.
const [starter, other, ...workers] = await Promise.all([
  startWeb(),
  startWeb(),
  startWorker(),
  startWorker(),
]);

afterAll(async () => {
  await Promise.all([
    starter.close(),
    other.close(),
    model.close(),
    ...workers.map(({ stop }) => stop("SIGKILL")),
  ]);
  await postgres.close();
});

/** Starts four runs on one web process, follows them on the other, and has `fault` happen while all are streaming. */
async function runThrough(name, fault) {
  const reply = heldReply();
  model.script = reply.script;
  model.calls.length = 0;
  const runs = [];
  for (const n of [1, 2, 3, 4]) {
    const project = `${name}-${n}`;
    const run = await (await prepareRun(starter.api, project, { stages: STAGES }))();
    runs.push({ project, run, viewer: watchRun(other.api, run) });
  }
  await expect.poll(() => runs.every(({ viewer }) => viewer.textOf("look").includes("more"))).toBe(true);
  await fault();
  reply.release();

  for (const { project, run, viewer } of runs) {
    await viewer.ended;
    expect(await other.api.call(getRun, { run })).toMatchObject({ status: "done" });
    expect(viewer.events.map(({ id }) => id)).toEqual(viewer.events.map((_, index) => index + 1));
    expect(
      viewer.events.filter(({ type, status }) => type === "run.status" && status === "done"),
    ).toHaveLength(1);

    const replay = watchRun(starter.api, run);
    await replay.ended;
    expect(replay.events).toEqual(viewer.events);
    for (const [index, stage] of STAGES.entries()) {
      expect(viewer.textOf(stage)).toMatch(/^first (more )*last$/);
      const path = `tasks/T-1__cache/research/iter1/${index + 1}_${stage}.md`;
      expect((await other.api.call(listRevisions, { project, path })).items).toHaveLength(1);
    }
  }
  return model.calls.length - runs.length * STAGES.length;
}

test("a viewer on one web process follows runs started on the other", async () => {
  expect(await runThrough("calm", () => {})).toBe(0);
});

test("runs outlast a restart of the database, without repeating a call to the model", async () => {
  const repeated = await runThrough("outage", async () => {
    await postgres.stop();
    await expect(prepareRun(starter.api, "refused")).rejects.toMatchObject({ code: "unavailable" });
    expect(await isHealthy(other.url)).toBe(false);
    await postgres.start();
  });
  expect(repeated).toBe(0);
});

test("the other worker finishes the runs of one that is killed", async () => {
  const repeated = await runThrough("killed", () => workers[0].stop("SIGKILL"));
  expect([1, 2, 3]).toContain(repeated);
});
