import { beforeAll, expect, test } from "vitest";
import { db } from "@/lib/core/db/client";
import { listRevisions } from "@/lib/projects/documents/contracts";
import { listInbox } from "@/lib/team/contracts";
import { startThread } from "@/lib/team/comments/contracts";
import { restClient } from "@/lib/testing/api";
import { useDatabase, useWorker } from "@/lib/testing/database";
import { wellFormedReply } from "@/lib/testing/model-server";
import { addPerson } from "@/lib/testing/people";
import { projectWithTask, reach, useModelServer } from "@/lib/testing/runs";
import { TASK_FOLDER } from "@/lib/testing/small-swarm";
import {
  adoptRun,
  approveAdoption,
  askToApproveAdoption,
  cancelRun,
  decideGate,
  forkRun,
  getAdoption,
} from "./contracts";

useDatabase();
const model = useModelServer();
useWorker();

const api = restClient();
const PLAN = `${TASK_FOLDER}/research/iterations.yaml`;
const fileOf = (iteration, name) => `${TASK_FOLDER}/research/iter${iteration}/${name}`;
const statesOf = ({ files }) => files.map(({ state }) => state);

const inboxOf = async ({ call }, { slug }) =>
  (await call(listInbox, {})).items.filter(
    (item) => item.project?.slug === slug && /adopt/.test(item.summary),
  );

let ada, rex;
beforeAll(async () => {
  ada = await addPerson("Ada", "editor");
  rex = await addPerson("Rex", "reviewer");
});

/** A run that was cancelled at its last gate, and its finished fork from `stage` on another model. */
async function forkOfUnfinished(stage) {
  model.script = (call) => [`${wellFormedReply(call)}\nBy ${call.model}.\n`];
  const project = await projectWithTask();
  const original = await project.startSmall(
    { each: { conclude: { gate: "human" } } },
    { focus: "Staleness" },
  );
  await reach(original, "waiting");
  const { id: run } = await api.call(forkRun, { run: original, stage, model: "compatible:large" });
  await reach(run, "waiting");
  await ada.call(decideGate, { run, stage: "conclude", decision: "approve" });
  await api.call(cancelRun, { run: original });
  return { project, run };
}

test("a fork finishes its own iteration, where an edit and a changed plan stay", async () => {
  const { project, run } = await forkOfUnfinished("conclude");
  const seenBefore = await ada.call(getAdoption, { run });
  await project.write({
    [fileOf(1, "1_look.md")]: "Corrected\n",
    [PLAN]: "iterations:\n  - number: 1\n    focus: Disks\n    hypotheses: [H1]\n",
  });
  await expect(ada.call(adoptRun, { run })).rejects.toThrow(/iteration 1 of T-1, which has its own .*1_look/);
  await expect(ada.call(adoptRun, { run, basis: seenBefore.basis })).rejects.toThrow(/has changed since/);

  const plan = await ada.call(getAdoption, { run });
  expect(plan).toMatchObject({ iteration: 1, keptPlan: { focus: "Disks", hypotheses: ["H1"] } });
  expect(statesOf(plan)).toEqual(["differs", "same", "new"]);
  await ada.call(adoptRun, { run, basis: plan.basis });
  expect(await project.read(fileOf(1, "1_look.md"))).toBe("Corrected\n");
  expect(await project.read(fileOf(1, "RES.md"))).toContain("By large.");
  expect(await project.read(PLAN)).toMatch(/focus: Disks\n.*hypotheses: \[H1\]\n[^]*status: complete/);
});

test("a fork that rivals approved files becomes a new iteration, with each file credited to its writer", async () => {
  const { project, run } = await forkOfUnfinished("doubt");
  await expect(ada.call(adoptRun, { run })).rejects.toThrow(/would become iteration 2/);
  const { basis, iterations } = await ada.call(getAdoption, { run });
  expect(iterations).toEqual([1, 2]);
  expect((await ada.call(adoptRun, { run, basis })).iteration).toBe(2);
  expect(await project.read(fileOf(1, "2_doubt.md"))).toContain("By small.");
  const noteOf = async (name) =>
    (await api.call(listRevisions, { project: project.slug, path: fileOf(2, name) })).items[0].note;
  expect(await noteOf("1_look.md")).toBe("Look, by compatible:small (adopted)");
  expect(await noteOf("2_doubt.md")).toBe("Doubt, by compatible:large (adopted)");
});

test("a file is replaced only when it is named, in a plan that was seen", async () => {
  const { project, run } = await forkOfUnfinished("doubt");
  const request = { run, iteration: 1, replace: ["doubt"] };
  await expect(ada.call(adoptRun, request)).rejects.toThrow(/its own .*2_doubt\.md/);
  await expect(ada.call(getAdoption, { run, iteration: 5 })).rejects.toThrow(/only iteration 1 or 2/);
  const { basis } = await ada.call(getAdoption, { run, iteration: 1 });
  await expect(ada.call(adoptRun, { ...request, basis, replace: ["dobut"] })).rejects.toThrow(/no stage/);
  await ada.call(adoptRun, { ...request, basis });
  expect(await project.read(fileOf(1, "2_doubt.md"))).toContain("By large.");
});

test("a thread that was opened after a fork's gate had passed goes on with the adopted file", async () => {
  const { project, run } = await forkOfUnfinished("conclude");
  await rex.call(startThread, { project: project.slug, run, stage: "conclude", body: "Thin evidence" });
  await ada.call(adoptRun, { run });
  expect(await project.read(fileOf(1, "RES.md"))).toMatch(
    /## User Direction\n\n\*\*Rex\*\*:\n\n> Thin evidence\n$/,
  );
});

const requireTwo = ({ setRule }) => setRule({ swarm: "small", stage: "conclude", approvals: 2 });

test("a rule that became stricter holds for a fork that had passed its gates", async () => {
  const { project, run } = await forkOfUnfinished("conclude");
  await expect(ada.call(askToApproveAdoption, { run })).rejects.toThrow(/nobody else/);
  await requireTwo(project);
  await expect(ada.call(adoptRun, { run })).rejects.toThrow(/Conclude needs 1 approval from someone else/);
  await expect(ada.call(approveAdoption, { run })).rejects.toThrow(/No stage/);
  expect(await rex.call(approveAdoption, { run })).toEqual({ approved: ["conclude"] });
  await expect(rex.call(adoptRun, { run })).rejects.toMatchObject({ code: "forbidden" });
  expect((await ada.call(adoptRun, { run })).purpose).toBe("task");
});

test("an experiment's run, which passed no gate, needs every approval, and asking for them reveals it", async () => {
  const { project, run } = await forkOfUnfinished("conclude");
  await db().run.update({ where: { id: run }, data: { purpose: "experiment" } });
  await db().experiment.create({
    data: {
      projectId: project.id,
      name: "Two models",
      plan: {},
      estimate: {},
      status: "done",
      endedAt: new Date(),
      starterName: "Ada",
      unblinded: [ada.id],
      runs: { create: { task: "T-1", trial: 1, arm: 0, position: 0, status: "done", runId: run } },
    },
  });
  await db().approval.deleteMany({ where: { runId: run } });
  await requireTwo(project);
  expect((await ada.call(getAdoption, { run })).files[2].gate).toMatchObject({
    missing: 2,
    mayApprove: true,
  });
  await expect(ada.call(adoptRun, { run })).rejects.toThrow(/gate rules/);
  expect(await project.read(fileOf(1, "RES.md"))).toBeUndefined();
  await expect(rex.call(approveAdoption, { run })).rejects.toMatchObject({ code: "not_found" });

  expect(await ada.call(askToApproveAdoption, { run })).toEqual({ asked: ["Rex"] });
  await expect
    .poll(() => inboxOf(rex, project))
    .toMatchObject([{ type: "gate.approval_requested", href: expect.stringContaining(`${run}?adopt=1`) }]);
  await rex.call(approveAdoption, { run });
  await expect.poll(() => inboxOf(ada, project)).toMatchObject([{ type: "gate.approved" }]);
  await ada.call(adoptRun, { run });
  expect(await project.read(fileOf(1, "RES.md"))).toContain("By large.");
});

test("a carried stage has the approvals of the run that it came from", async () => {
  const project = await projectWithTask();
  const original = await project.startSmall({
    stages: ["conclude", "look"],
    each: { conclude: { gate: "human" } },
  });
  await reach(original, "waiting");
  await rex.call(decideGate, { run: original, stage: "conclude", decision: "approve" });
  await reach(original, "done");
  const { id: run } = await api.call(forkRun, { run: original, stage: "look" });
  await reach(run, "done");
  const gateOf = async () => (await ada.call(getAdoption, { run })).files[0].gate;
  expect(await gateOf()).toBeNull();
  await requireTwo(project);
  expect(await gateOf()).toMatchObject({ missing: 2 });
});
