import fs from "node:fs";
import { beforeAll, describe, expect, test } from "vitest";
import { db } from "@/lib/core/db/client";
import { listVerdicts, moveTaskFolder } from "@/lib/projects/tasks/contracts";
import { as, restClient } from "@/lib/testing/api";
import { useDatabase, useWorker } from "@/lib/testing/database";
import { presetScript, wellFormedReply } from "@/lib/testing/model-server";
import { addPerson } from "@/lib/testing/people";
import { projectWithTask, reach, useModelServer, viewOf } from "@/lib/testing/runs";
import { TASK_FOLDER } from "@/lib/testing/small-swarm";
import {
  adoptRun,
  cancelRun,
  decideGate,
  editOutput,
  forkRun,
  getAttempt,
  getRun,
  getUnsavedFile,
  listRuns,
  retryStage,
  settleFile,
  submitReply,
} from "./contracts";

useDatabase();
const model = useModelServer();
useWorker();

const api = restClient();
const ITERATION = `${TASK_FOLDER}/research/iter1`;
const PLAN = `${TASK_FOLDER}/research/iterations.yaml`;
const LOOK = `${ITERATION}/1_look.md`;
const WRITERS_MIGRATION = "prisma/migrations/20261229233000_attempt_writers_manual/migration.sql";
const UNSAVED_MIGRATION = "prisma/migrations/20261230002500_unsaved_files_manual/migration.sql";

let ada, bob;
beforeAll(async () => {
  ada = await addPerson("Ada", "editor");
  bob = await addPerson("Bob", "editor");
});

async function atLookGate(files?, request?) {
  const project = await projectWithTask(files);
  const run = await project.startSmall({ each: { look: { gate: "human" } } }, request);
  await reach(run, "waiting");
  return { project, run, stage: { run, stage: "look" } };
}

describe("a reply that the token limit cut off", () => {
  async function cutOff(request?) {
    model.script = (call) => [wellFormedReply(call), { fault: "truncate" }];
    const project = await projectWithTask();
    const run = await project.startSmall({ stages: ["conclude"] }, request);
    const { stages } = await reach(run, "waiting");
    model.script = presetScript;
    return { project, run, stages, stage: { run, stage: "conclude" } };
  }

  test.each(["compatible", "anthropic", "openai", "google"])(
    "waits at an automatic gate on %s, and is not asked for again",
    async (provider) => {
      const { project, stages } = await cutOff({ model: `${provider}:small` });
      expect(stages).toMatchObject([{ waitingFor: "gate", message: expect.stringContaining("cut off") }]);
      expect(await project.read(`${ITERATION}/RES.md`)).toBeUndefined();
      expect(model.calls).toHaveLength(1);
    },
  );

  test("is retried on another model, and a person passes what comes of it", async () => {
    const { run, stage } = await cutOff();
    await ada.call(retryStage, { ...stage, model: "compatible:large" });
    expect((await reach(run, "waiting")).stages).toMatchObject([{ waitingFor: "gate", message: null }]);
    await expect(ada.call(retryStage, stage)).rejects.toThrow(/Only a failed stage/);
    await expect(bob.call(decideGate, { ...stage, decision: "approve" })).rejects.toThrow(/Ada retried/);
    expect(await ada.call(decideGate, { ...stage, decision: "approve" })).toMatchObject({
      status: "done",
      writtenBy: ["compatible:large"],
    });
  });

  test("does not pass by being edited", async () => {
    const { stage } = await cutOff();
    const { stages } = await ada.call(editOutput, { ...stage, attempt: 1, text: "# RES\n\nStill half" });
    expect(stages).toMatchObject([{ waitingFor: "gate", attempt: 2 }]);
  });
});

describe("a decision that names no attempt", () => {
  test.each(["approve", "revise"])("cannot %s what someone else has edited", async (decision) => {
    const { run, stage } = await atLookGate();
    await bob.call(editOutput, { ...stage, attempt: 1, text: "# Bob's" });
    const decided = { ...stage, decision, note: "Fine" };
    await expect(ada.call(decideGate, decided)).rejects.toThrow(/Bob edited Look.*attempt 2/);
    const namesake = await addPerson(`Bob${decision}`, "editor");
    await expect(as({ ...namesake.actor, name: "Bob" })(decideGate, decided)).rejects.toThrow(/Bob edited/);
    expect((await ada.call(decideGate, { ...decided, attempt: 2 })).stages[0].waitingFor).toBeNull();
    await reach(run, decision === "approve" ? "done" : "waiting");
  });

  test("covers a revision only for whoever asked for it, through a retry too", async () => {
    const { run, stage } = await atLookGate();
    model.script = (call) =>
      model.calls.length === 2 ? [{ status: 500, retryAfter: 0 }] : presetScript(call);
    await bob.call(decideGate, { ...stage, decision: "revise", note: "Again" });
    expect((await reach(run, "waiting")).stages[0].attempt).toBe(3);
    const approval = { ...stage, decision: "approve" };
    await expect(ada.call(decideGate, approval)).rejects.toThrow(/Bob's request, Look was revised/);
    await bob.call(decideGate, approval);
    await reach(run, "done");
  });

  test("covers a first output, whoever retried the stage to get it", async () => {
    model.script = () => [{ status: 401 }];
    const run = await (await projectWithTask()).startSmall({ each: { look: { gate: "human" } } });
    await reach(run, "failed");
    model.script = presetScript;
    await bob.call(retryStage, { run, stage: "look" });
    await reach(run, "waiting");
    await ada.call(decideGate, { run, stage: "look", decision: "approve" });
    await reach(run, "done");
  });
});

describe("a file that someone else wrote during the run", () => {
  async function refused(files) {
    const waiting = await atLookGate();
    await waiting.project.write(files);
    const run = await ada.call(decideGate, { ...waiting.stage, decision: "approve", note: "Skip disks" });
    expect(run).toMatchObject({ status: "waiting", stages: [{ waitingFor: "file" }, {}, {}] });
    return waiting;
  }

  test("is kept, and later stages get it with the gate's note", async () => {
    const { project, run, stage } = await refused({ [LOOK]: "# Theirs\n" });
    await ada.call(settleFile, { ...stage, choice: "keep", baseRevision: 1 });
    expect((await reach(run, "done")).stages[0].writtenBy).toEqual(["swarmboard"]);
    expect(await project.read(LOOK)).toBe("# Theirs\n");
    expect(model.calls[1].last).toMatch(/# Theirs[^]*Skip disks/);
    await expect(bob.call(settleFile, { ...stage, choice: "save", baseRevision: 1 })).rejects.toThrow(/done/);
  });

  test("is replaced only in the revision that was read", async () => {
    const { project, run, stage } = await refused({ [LOOK]: "# Theirs\n" });
    const { theirs, text } = await ada.call(getUnsavedFile, stage);
    expect(theirs).toMatchObject({ revision: 1, text: "# Theirs\n" });
    await project.write({ [LOOK]: "# Theirs, again\n" });
    for (const baseRevision of [undefined, 1])
      await expect(ada.call(settleFile, { ...stage, choice: "save", baseRevision })).rejects.toThrow(
        /at revision 2/,
      );
    await ada.call(settleFile, { ...stage, choice: "save", baseRevision: 2 });
    await reach(run, "done");
    expect(await project.read(LOOK)).toBe(text);
  });

  test("that finishes the iteration is never replaced, and the run goes on as a fork", async () => {
    const { project, run, stage } = await refused({ [`${ITERATION}/RES.md`]: "# RES\n\nBy hand.\n" });
    await expect(ada.call(settleFile, { ...stage, choice: "save" })).rejects.toThrow(/finished iteration 1/);
    await expect(ada.call(settleFile, { ...stage, choice: "keep" })).rejects.toThrow(/cannot be kept/);
    await ada.call(settleFile, { ...stage, choice: "fork" });
    expect((await reach(run, "done")).purpose).toBe("fork");
    expect(await project.read(LOOK)).toBeUndefined();
    expect((await ada.call(adoptRun, { run })).iteration).toBe(2);
    expect(await project.read(`${ITERATION}/RES.md`)).toBe("# RES\n\nBy hand.\n");
  });

  test("is still found after the task's folder has moved", async () => {
    const { project, run, stage } = await refused({ [LOOK]: "# Theirs\n" });
    const folder = "tasks/T-1__moved";
    await api.call(moveTaskFolder, { project: project.slug, task: "T-1", folder });
    const { path, theirs } = await ada.call(getUnsavedFile, stage);
    expect([path, theirs?.text]).toEqual([LOOK.replace(TASK_FOLDER, folder), "# Theirs\n"]);
    await ada.call(settleFile, { ...stage, choice: "keep", baseRevision: theirs.revision });
    await reach(run, "done");
  });

  test("makes a stage that an earlier version showed as done wait for an editor", async () => {
    const { project, run, stage } = await refused({ [LOOK]: "# Theirs\n" });
    await ada.call(settleFile, { ...stage, choice: "fork" });
    await reach(run, "done");
    // As it was stored then. Conclude stands for a stage that was written, with a warning.
    await db().run.update({ where: { id: run }, data: { purpose: "task", lastEvent: { increment: 1 } } });
    await db().runStage.updateMany({ where: { runId: run, id: { not: "doubt" } }, data: { message: "Why" } });
    const { lastEvent: number, endedAt: at } = await db().run.findUnique({ where: { id: run } });
    const data = { type: "file.written", stage: "conclude", path: "RES.md", at };
    await db().runEvent.create({ data: { runId: run, number, data } });

    await db().$executeRawUnsafe(fs.readFileSync(UNSAVED_MIGRATION, "utf8"));
    const stages = [
      { status: "waiting", waitingFor: "file", message: "Why" },
      { status: "done" },
      { status: "done" },
    ];
    expect(await api.call(getRun, { run })).toMatchObject({ status: "waiting", endedAt: null, stages });
    const logged = await db().runEvent.findMany({
      where: { runId: run, number: { gt: number } },
      orderBy: { number: "asc" },
    });
    expect(logged.map(({ data }) => data)).toMatchObject([
      { type: "stage.status", stage: "look", ...stages[0] },
      { type: "run.status", status: "waiting" },
    ]);
    await ada.call(settleFile, { ...stage, choice: "save", baseRevision: 1 });
    expect(await viewOf(run)).toMatchObject({ status: "done", stages: [{ written: true }, {}, {}] });
    expect(await project.read(LOOK)).toContain("Skip disks");
  });

  test("holds nothing up if it is the stage's own reply, as after a sync from an editor", async () => {
    const { project, run, stage } = await atLookGate();
    await project.write({ [LOOK]: (await api.call(getAttempt, stage)).output });
    await ada.call(decideGate, { ...stage, decision: "approve", note: "Skip disks" });
    await reach(run, "done");
    expect(await project.read(LOOK)).toContain("Skip disks");
  });
});

test("a run's focus replaces the plan that it started from, and not what someone has planned since", async () => {
  const planOf = (focus) => ({
    [PLAN]: `iterations:\n  - number: 1\n    focus: ${focus}\n    hypotheses: [H1]\n`,
  });
  const { project, run, stage } = await atLookGate(planOf("Old"), { focus: "Mine", hypotheses: ["H2"] });
  await project.write(planOf("Theirs"));
  await ada.call(decideGate, { ...stage, decision: "approve" });
  await reach(run, "done");
  expect(await project.read(PLAN)).toMatch(/focus: Theirs\n.*hypotheses: \[H2\]/);
});

describe("credit", () => {
  test("goes to each stage's own model and editors, in the run, its forks, the list and the ledger", async () => {
    model.script = (call) =>
      call.model === "small" && call.system.includes("DOUBT") ? [{ status: 401 }] : presetScript(call);
    const { project, run, stage } = await atLookGate();
    await ada.call(editOutput, { ...stage, attempt: 1, text: "# Look\n\nEdited." });
    await ada.call(decideGate, { ...stage, decision: "approve" });
    await reach(run, "failed");
    await bob.call(retryStage, { run, stage: "doubt", model: "compatible:large" });
    const writers = [["compatible:small", "Ada"], ["compatible:large"], ["compatible:large"]];
    const done = await reach(run, "done");
    expect(done.stages.map(({ writtenBy }) => writtenBy)).toEqual(writers);
    expect(done).toMatchObject({
      model: "compatible:small",
      writtenBy: ["compatible:small", "Ada", "compatible:large"],
    });
    expect((await api.call(getAttempt, { ...stage, attempt: 1 })).writtenBy).toEqual(["compatible:small"]);
    expect((await api.call(listRuns, { project: project.slug, q: "large" })).items).toHaveLength(1);
    const { items } = await api.call(listVerdicts, { project: project.slug, task: "T-1" });
    expect(items.at(-1).credit).toBe("Conclude, by compatible:large");

    const fork = await api.call(forkRun, { run, stage: "conclude", model: "compatible:other" });
    const forked = (await reach(fork.id, "done")).stages.map(({ writtenBy }) => writtenBy);
    expect(forked).toEqual([writers[0], writers[1], ["compatible:other"]]);

    // Runs from before writers were recorded get the same credit from their migration.
    await db().attempt.updateMany({ data: { writtenBy: [] } });
    await db().runStage.updateMany({ data: { writtenBy: [] } });
    await db().$executeRawUnsafe(fs.readFileSync(WRITERS_MIGRATION, "utf8").replace(/^ALTER .*/gm, ""));
    expect((await reach(fork.id, "done")).stages.map(({ writtenBy }) => writtenBy)).toEqual(forked);
  });

  test("for a reply by hand goes to its sender, also when a later run resumes from it", async () => {
    const project = await projectWithTask();
    const run = await project.startSmall({}, { model: "hand" });
    await bob.call(submitReply, { run, stage: "look", text: "# Look" });
    await expect(project.startSmall()).rejects.toThrow(/^Admin token's run of iteration 1 of T-1 is already/);
    await api.call(cancelRun, { run });
    await project.write({ [LOOK]: "# Look\n\nEdited." });
    const { stages } = await reach(await project.startSmall(), "done");
    expect(stages[0].writtenBy).toEqual(["Bob (by hand)", "swarmboard"]);
  });
});
