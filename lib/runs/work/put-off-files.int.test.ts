import { expect, test, vi } from "vitest";
import { db } from "@/lib/core/db/client";
import { AppError } from "@/lib/core/errors";
import * as refreshing from "@/lib/projects/tasks/refresh-tasks";
import { restClient } from "@/lib/testing/api";
import { useDatabase, useWorker } from "@/lib/testing/database";
import { eventsOf, projectWithTask, reach, useModelServer } from "@/lib/testing/runs";
import { stageOf, TASK_FOLDER } from "@/lib/testing/small-swarm";
import { cancelRun, settleFile } from "../contracts";
import { startAttempt } from "../machine/attempts";
import { LockedRun } from "../machine/locked-run";
import { PutOffFiles } from "./put-off-files";
import { runAttempts } from "./run-attempt";

useDatabase();
const model = useModelServer();
const worker = useWorker();

const api = restClient();
const LOOK = `${TASK_FOLDER}/research/iter1/1_look.md`;
const SWARM = { stages: ["look", "doubt"] };
const STALL = [{ fault: "stall" }];

/** Runs up to the second stage's first call, which gets this reply. */
async function untilDoubt(reply) {
  model.script = (call) => (model.calls.length === 2 ? reply : [`By ${stageOf(call)}.`]);
  const project = await projectWithTask();
  const run = await project.startSmall(SWARM);
  await vi.waitUntil(() => model.calls.length >= 2, { timeout: 30_000 });
  return { project, run };
}

/** The same, with a worker that has not got to the first stage's file. */
async function withFilePutOff() {
  const write = vi.spyOn(PutOffFiles.prototype, "write").mockResolvedValue();
  const { project, run } = await untilDoubt(STALL);
  await vi.waitUntil(() => write.mock.calls.length, { timeout: 30_000 });
  write.mockRestore();
  expect(await project.read(LOOK)).toBeUndefined();
  const { id } = await db().attempt.findFirstOrThrow({ where: { runId: run, status: "running" } });
  return { project, run, takeOver: () => runAttempts(id, new AbortController().signal) };
}

test("a stage's file reaches the task while the next stage's model works", async () => {
  const { project, run } = await untilDoubt(STALL);
  await expect.poll(() => project.read(LOOK)).toContain("By look.");
  await api.call(cancelRun, { run });
});

test("the next stage's tools find the task as that file leaves it", async () => {
  const path = `${TASK_FOLDER}/research/iterations.yaml`;
  const { run } = await untilDoubt([{ tool: "read_file", input: { path } }]);
  await reach(run, "done");
  expect(model.calls[2].messages.at(-1).content).toContain("in_progress");
});

test("a file that was put off survives its worker, and its stage is not asked again", async () => {
  const { project, run, takeOver } = await withFilePutOff();
  await takeOver();
  expect(await project.read(LOOK)).toContain("By look.");
  await reach(run, "done");
  expect(model.calls.map(stageOf)).toEqual(["look", "doubt", "doubt"]);
});

test("a file that was put off survives a cancel", async () => {
  const { project, run } = await withFilePutOff();
  const { stages } = await api.call(cancelRun, { run });
  expect(stages.map(({ status }) => status)).toEqual(["done", "cancelled"]);
  expect(await project.read(LOOK)).toContain("By look.");
});

test("what a person writes in its place meanwhile stays, and the run is not done until they choose", async () => {
  const { project, run, takeOver } = await withFilePutOff();
  await project.write({ [LOOK]: "Mine." });
  await takeOver();
  const { stages } = await reach(run, "waiting");
  expect(stages[0]).toMatchObject({ waitingFor: "file", message: expect.stringContaining("has begun") });
  expect(await project.read(LOOK)).toBe("Mine.");
  await api.call(settleFile, { run, stage: "look", choice: "keep", baseRevision: 1 });
  await reach(run, "done");
});

test("files reach the task in the order of their stages, however quick the replies", async () => {
  const write = vi.spyOn(PutOffFiles.prototype, "write").mockResolvedValue();
  model.script = (call) => [`By ${stageOf(call)}.`];
  const run = await (await projectWithTask()).startSmall({ stages: ["look", "doubt", "weigh"] });
  await reach(run, "done");
  write.mockRestore();
  const written = (await eventsOf(run)).map(({ data }) => data).filter(({ type }) => type === "file.written");
  expect(written.map(({ stage }) => stage)).toEqual(["look", "doubt", "weigh"]);
});

test.each([
  [new AppError("too_large", "Reading the text took too long."), "took too long"],
  [new TypeError("A bug."), "The server's log says why"],
])("a write that fails half way is undone, and costs the next stage nothing: %s", async (error, reason) => {
  const { project, run, takeOver } = await withFilePutOff();
  const { refreshTasks } = refreshing;
  const refresh = vi
    .spyOn(refreshing, "refreshTasks")
    .mockImplementation((id, changed, ...rest) =>
      changed.some(({ path }) => path === LOOK) ? Promise.reject(error) : refreshTasks(id, changed, ...rest),
    );
  await takeOver().finally(() => refresh.mockRestore());
  const { stages } = await reach(run, "waiting");
  expect(stages).toMatchObject([
    { waitingFor: "file", message: expect.stringContaining(reason) },
    { status: "done" },
  ]);
  expect(await project.read(LOOK)).toBeUndefined();
  await api.call(settleFile, { run, stage: "look", choice: "save" });
  expect(await project.read(LOOK)).toContain("By look.");
});

test("an attempt does not start without the lock once its run has changed", async () => {
  await worker.stop();
  const run = await (await projectWithTask()).startSmall(SWARM);
  const seen = await LockedRun.peek(run);
  const attempt = await seen.latestAttempt(seen.stage("look"));
  await api.call(cancelRun, { run });
  const events = await db().runEvent.count({ where: { runId: run } });
  startAttempt(seen, attempt, { system: "", messages: [], context: [] });
  expect(await seen.saveIfUnchanged()).toBe(false);
  expect(await db().attempt.findUnique({ where: { id: attempt.id } })).toMatchObject({ status: "cancelled" });
  expect(await db().runEvent.count({ where: { runId: run } })).toBe(events);
  await worker.start();
});
