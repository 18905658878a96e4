import { expect, test, vi } from "vitest";
import { db } from "@/lib/core/db/client";
import { execute } from "@/lib/core/db/sql";
import { log } from "@/lib/core/log";
import { restClient } from "@/lib/testing/api";
import { useDatabase, useWorker } from "@/lib/testing/database";
import { fileOf, presetScript, wellFormedReply } from "@/lib/testing/model-server";
import { eventsOf, projectWithTask, reach, useModelServer, viewOf } from "@/lib/testing/runs";
import { TASK_FOLDER } from "@/lib/testing/small-swarm";
import { cancelRun, followRun, getAttempt, retryStage, submitReply } from "./contracts";
import { compactEvents } from "./log/compact-events";
import { writePieces } from "./log/write-pieces";
import { runAttempts } from "./work/run-attempt";
import { sweepRuns } from "./work/sweep-runs";

useDatabase();
const model = useModelServer();
const worker = useWorker();

const api = restClient();
const ONE_STAGE = { stages: ["look"] };

/** The first calls go like this, and the rest go well. */
const atFirst = (...replies) =>
  (model.script = (call) => replies[model.calls.length - 1] ?? presetScript(call));

async function untilOutput(run, text) {
  for await (const { data } of api.stream(followRun, { run })) if (data.text?.includes(text)) return;
}

test("a 429 is tried again after the wait that it asks for, and a dropped stream feeds nothing", async () => {
  atFirst(["HALF", { fault: "drop" }], [{ status: 429, retryAfter: 1 }]);
  const { status, stages } = await viewOf(await (await projectWithTask()).startSmall());
  const [dropped, limited, done] = stages[0].attempts;
  expect([dropped.status, limited.status, done.status, status]).toEqual(["failed", "failed", "done", "done"]);
  expect(Date.parse(done.startedAt) - Date.parse(limited.endedAt)).toBeGreaterThanOrEqual(1000);
  expect(model.calls.filter(({ all }) => all.includes("HALF"))).toEqual([]);
});

test("retries are bounded, and Retry goes on without paying for a finished stage again", async () => {
  model.script = (call) =>
    fileOf(call) === "2_doubt.md" ? [{ status: 500, retryAfter: 0 }] : presetScript(call);
  const run = await (await projectWithTask()).startSmall();
  expect((await reach(run, "failed")).stages).toMatchObject([
    { status: "done" },
    { status: "failed", attempt: 4, message: expect.stringMatching(/500.*try 4 of 4/) },
    { status: "queued" },
  ]);
  model.script = presetScript;
  const clicks = await Promise.allSettled([1, 2].map(() => api.call(retryStage, { run, stage: "doubt" })));
  expect(clicks.map(({ status }) => status).sort()).toEqual(["fulfilled", "rejected"]);
  await reach(run, "done");
  expect(model.calls.map(fileOf)).toEqual(["1_look.md", ...Array(5).fill("2_doubt.md"), "RES.md"]);
});

test("a 401 fails at once and tells the starter; its run cannot be retried beside or after a newer one", async () => {
  atFirst([{ status: 401 }]);
  const project = await projectWithTask();
  const run = await project.startSmall();
  expect((await reach(run, "failed")).stages[0]).toMatchObject({
    attempt: 1,
    message: expect.stringContaining("Check the API key"),
  });
  expect(await db().activity.count({ where: { runId: run, type: "run.failed" } })).toBe(1);
  const newer = await project.startSmall({ stages: ["conclude"] }, { model: "hand" });
  await expect(api.call(retryStage, { run, stage: "look" })).rejects.toThrow(/already working on this/);
  const text = "# RES\n\n## Hypotheses\n\n| # | RES Status |\n|-|-|\n| H1 | Confirmed |\n";
  await api.call(submitReply, { run: newer, stage: "conclude", text });
  await expect(api.call(retryStage, { run, stage: "look" })).rejects.toThrow(/has been finished/);
});

test("cancel hangs up on the model, and nothing runs or is written after it", async () => {
  atFirst(["HALF", { fault: "stall" }]);
  const project = await projectWithTask();
  const run = await project.startSmall();
  await untilOutput(run, "HALF");
  await api.call(cancelRun, { run });
  const events = await eventsOf(run);
  await model.calls[0].closed;
  await worker.restart();

  expect(await api.call(getAttempt, { run, stage: "look" })).toMatchObject({
    status: "cancelled",
    output: "HALF",
  });
  expect((await api.call(cancelRun, { run })).stages.map(({ status }) => status)).toEqual(
    Array(3).fill("cancelled"),
  );
  expect(await eventsOf(run)).toEqual(events);
  expect(model.calls).toHaveLength(1);
  expect(await project.read(`${TASK_FOLDER}/research/iter1/1_look.md`)).toBeUndefined();
});

test("a worker that is stopped hands its stage to the next one", async () => {
  atFirst(["HALF", { fault: "stall" }]);
  const run = await (await projectWithTask()).startSmall(ONE_STAGE);
  await untilOutput(run, "HALF");
  await worker.restart();
  expect((await viewOf(run)).stages[0].attempts).toMatchObject([
    { status: "interrupted", output: "HALF" },
    { status: "done", reason: "retry" },
  ]);
});

test("a worker that has lost its lease cannot write", async () => {
  let wake;
  const woken = new Promise((resolve) => (wake = resolve));
  atFirst(
    (async function* () {
      yield "HALF";
      yield await woken;
    })(),
  );
  const project = await projectWithTask();
  const run = await project.startSmall(ONE_STAGE);
  await untilOutput(run, "HALF");
  const { id } = await db().attempt.findFirstOrThrow({ where: { runId: run } });
  // What another worker does with the job of one that has gone silent.
  await runAttempts(id, new AbortController().signal);
  wake("LATE");
  await reach(run, "done");
  await worker.restart();

  const late = { runId: run, attemptId: id, place: 9, data: { type: "output", text: "LATE" } };
  expect(await writePieces([late])).toEqual(new Map([[id, false]]));
  expect(JSON.stringify(await eventsOf(run))).not.toContain("LATE");
  expect(await project.read(`${TASK_FOLDER}/research/iter1/1_look.md`)).toBe(wellFormedReply(model.calls[1]));
});

test("a call goes on while the database refuses its output, which is stored afterwards", async () => {
  const warnings = vi.spyOn(log, "warn").mockImplementation(() => {});
  atFirst(
    (async function* () {
      await execute`ALTER TABLE "RunEvent" RENAME TO "Away"`;
      yield "Kept ";
      await vi.waitUntil(() => warnings.mock.calls.length, { timeout: 30_000 });
      await execute`ALTER TABLE "Away" RENAME TO "RunEvent"`;
      yield "whole.";
    })(),
  );
  const run = await (await projectWithTask()).startSmall(ONE_STAGE);
  await reach(run, "done");
  warnings.mockRestore();
  expect((await viewOf(run)).stages[0].attempts).toMatchObject([{ output: "Kept whole." }]);
});

test("a piece that is written twice, as after a lost acknowledgement, is stored once", async () => {
  const run = await (await projectWithTask()).start({ model: "hand" });
  const { id } = await db().attempt.findFirstOrThrow({ where: { runId: run } });
  const piece = (place) => ({
    runId: run,
    attemptId: id,
    place,
    data: { type: "output", stage: "briefing", attempt: 1, text: `${place}` },
  });
  await writePieces([piece(1), piece(2)]);
  await writePieces([piece(1), piece(2), piece(3)]);
  expect((await api.call(getAttempt, { run, stage: "briefing" })).output).toBe("123");
});

test("a run whose job is gone is picked up again", async () => {
  await worker.stop();
  const run = await (await projectWithTask()).startSmall(ONE_STAGE);
  await execute`DELETE FROM graphile_worker._private_jobs`;
  await worker.start();
  await sweepRuns();
  await reach(run, "done");
  expect(model.calls).toHaveLength(1);
});

test("a 2 MB output arrives whole, and an hour after the run its pieces are joined", async () => {
  const line = "- A **finding**.\n".repeat(300);
  atFirst([...Array(20).fill({ reasoning: line }), ...Array(400).fill(line)]);
  const run = await (await projectWithTask()).startSmall(ONE_STAGE);
  const view = await viewOf(run);
  expect(view.stages[0].attempts[0].output === line.repeat(400)).toBe(true);
  expect(view.stages[0].attempts[0].reasoning === line.repeat(20)).toBe(true);

  const pieces = async () => (await eventsOf(run)).filter(({ data }) => "text" in data).length;
  await compactEvents(run);
  expect(await pieces()).toBeGreaterThan(2);
  await db().run.update({ where: { id: run }, data: { endedAt: new Date(Date.now() - 3_700_000) } });
  await compactEvents(run);
  expect(await pieces()).toBe(2);
  expect(await viewOf(run)).toEqual(view);
});
