import { expect, test } from "vitest";
import { SYSTEM } from "@/lib/core/actor";
import { db } from "@/lib/core/db/client";
import { deleteDocuments } from "@/lib/projects/documents/write-documents";
import { saveSwarm } from "@/lib/swarms/contracts";
import { loadTask } from "@/lib/projects/tasks/load-task";
import { restClient } from "@/lib/testing/api";
import { useDatabase, useWorker } from "@/lib/testing/database";
import { fileOf, tokensCounted, wellFormedReply } from "@/lib/testing/model-server";
import { eventsOf, projectWithTask, reach, useModelServer, viewOf } from "@/lib/testing/runs";
import { smallSwarm, TASK_FOLDER } from "@/lib/testing/small-swarm";
import { decideGate, followRun, forkRun, getAttempt, listRuns, planRun, submitReply } from "./contracts";

useDatabase();
const model = useModelServer();
useWorker();

const api = restClient();
const ITERATION = `${TASK_FOLDER}/research/iter1`;
const callFor = (file) => model.calls.findLast((call) => fileOf(call) === file);
const repliesIn = (call) =>
  call.messages.filter(({ role }) => role === "assistant").map(({ content }) => content);

async function approveAll(run) {
  for (const { id } of (await reach(run, "waiting")).stages) {
    await reach(run, "waiting");
    await api.call(decideGate, { run, stage: id, decision: "approve" });
  }
  return reach(run, "done");
}

test("the research swarm adds an iteration: five files, verdicts and an entry in iterations.yaml", async () => {
  const project = await projectWithTask();
  const run = await approveAll(await project.start({ focus: "Is a cache worth it?" }));

  const task = await loadTask(project.id, "T-1");
  expect(task.hypotheses.map(({ status }) => status)).toEqual(["confirmed", "refuted"]);
  expect(task.iterations).toMatchObject([
    {
      number: 1,
      state: "complete",
      plannedStatus: "complete",
      focus: "Is a cache worth it?",
      plannedHypotheses: ["H1", "H2"],
    },
  ]);
  expect(await project.read(`${TASK_FOLDER}/research/iterations.yaml`)).toContain(
    "res_file: research/iter1/RES.md",
  );
  expect(await project.read(`${ITERATION}/2_gather.md`)).toBe(wellFormedReply(callFor("2_gather.md")));
  expect(model.calls).toHaveLength(5);
  const tokens = tokensCounted(model.calls);
  expect(run.spend).toMatchObject({ usage: { input: tokens - 300, cached: 200, output: 100 }, tokens });

  const critic = callFor("4_challenge.md");
  expect(critic.system).toContain("Mindset: Critic");
  expect(critic.messages).toHaveLength(1);
  expect(critic.all).not.toContain("Mindset: Explorer");
  for (const text of ["Measure before you claim", "Stale prices do no harm", "first draft of 2_gather.md"])
    expect(critic.last).toContain(text);
  expect(repliesIn(callFor("RES.md"))).toEqual([wellFormedReply(callFor("1_briefing.md"))]);

  const attempt = await api.call(getAttempt, { run: run.id, stage: "challenge" });
  expect(attempt).toMatchObject({ system: critic.system, messages: critic.messages });
  expect(attempt.context.map(({ state }) => state)).toContain("withheld");

  const next = await api.call(planRun, { project: project.slug, task: "T-1", swarm: "research" });
  expect(next).toMatchObject({ iteration: 2, rehearsal: 1, activeRun: null, seesCode: false });
});

test("single is one conversation under one system prompt", async () => {
  const project = await projectWithTask();
  await reach(await project.startSmall({ each: { doubt: { inputs: [] } } }, { execution: "single" }), "done");
  expect(new Set(model.calls.map(({ system }) => system)).size).toBe(1);
  const last = callFor("RES.md");
  expect(last.system).not.toContain("CONCLUDE");
  expect(last.last).toContain("You think as CONCLUDE does.");
  expect(repliesIn(last)).toEqual(model.calls.slice(0, 2).map(wellFormedReply));
});

test("events are numbered without gaps, carry every piece, and resume after any of them", async () => {
  model.script = (call) => [wellFormedReply(call), "Тест \ud83d", "\ude00", " a\0b"];
  const run = await (await projectWithTask()).startSmall();
  const live = await eventsOf(run);
  expect(live.map(({ id }) => id)).toEqual(live.map((_, index) => index + 1));
  expect(live.at(-1).data).toMatchObject({ type: "run.status", status: "done" });
  const pieces = live.filter(({ data }) => data.type === "output" && data.stage === "look");
  expect(pieces.map(({ data }) => data.text).join("")).toBe(
    `${wellFormedReply(model.calls[0])}Тест 😀 a\uFFFDb`,
  );
  for (const after of [0, 7, live.length]) expect(await eventsOf(run, after)).toEqual(live.slice(after));
});

test("independent stages run at once, and the one that needs both waits", async () => {
  let release;
  const bothAsked = new Promise((resolve) => (release = resolve));
  model.script = async function* (call) {
    if (model.calls.length === 2) release();
    await bothAsked;
    yield wellFormedReply(call);
  };
  await reach(await (await projectWithTask()).startSmall({ each: { doubt: { inputs: [] } } }), "done");
  expect(callFor("2_doubt.md").all).not.toContain("first draft of 1_look.md");
  expect(callFor("RES.md").last).toMatch(/first draft of 1_look.md[^]*first draft of 2_doubt.md/);
});

test("a review writes its files into the phase, and is no iteration", async () => {
  const phase = `${TASK_FOLDER}/phase-a`;
  const project = await projectWithTask({
    [`${phase}/TS__phase-a__store.md`]: "# TS\n\nEntries expire.\n",
    [`${phase}/RF__phase-a__store.md`]: "# RF\n\nThey do.\n",
  });
  await approveAll(await project.start({ swarm: "review", phase: "phase-a" }));
  expect(callFor("map.md").last).toMatch(/Entries expire[^]*They do/);
  expect(await project.read(`${phase}/review/judge.md`)).toContain("first draft");
  const task = await loadTask(project.id, "T-1");
  expect(task.iterations).toEqual([]);
  expect(task.phases).toContainEqual(expect.objectContaining({ id: "phase-a", reviewVerdict: "approve" }));
  expect(model.calls).toHaveLength(4);
});

test("a second review is a round of its own that reads the first, and a rehearsal plays the last", async () => {
  const project = await projectWithTask({
    [`${TASK_FOLDER}/TS__T-1.md`]: "# TS\n\nEntries expire.\n",
    [`${TASK_FOLDER}/RF__T-1__reads.md`]: "# RF\n\nReads are cached.\n",
    [`${TASK_FOLDER}/RF__T-1__writes.md`]: "# RF\n\nWrites purge.\n",
    [`${TASK_FOLDER}/REVIEW__T-1.md`]: "# REVIEW\n\nVerdict: REVISE\n\nNothing expires.\n",
    [`${TASK_FOLDER}/review/map.md`]: "The first map",
  });
  await approveAll(await project.start({ swarm: "review" }));
  expect(callFor("map__rev2.md").last).toMatch(/Nothing expires[^]*Reads are cached[^]*Writes purge/);
  expect(await project.read(`${TASK_FOLDER}/review/map.md`)).toBe("The first map");
  expect(await project.read(`${TASK_FOLDER}/REVIEW__T-1.md`)).toContain("Nothing expires");
  expect((await loadTask(project.id, "T-1")).phases).toMatchObject([
    { reviewRounds: 2, reviewPath: `${TASK_FOLDER}/REVIEW__T-1__rev2.md`, reviewVerdict: "approve" },
  ]);
  const plan = await api.call(planRun, { project: project.slug, task: "T-1", swarm: "review" });
  expect(plan.canRehearse).toBe(true);
  expect(plan.stages[0].path).toBe(`${TASK_FOLDER}/review/map__rev3.md`);
});

test("phases that share a folder keep their reviews apart, and the whole task's review reads them all", async () => {
  const project = await projectWithTask({
    [`${TASK_FOLDER}/TS__PhaseA__store.md`]: "# TS\n\nEntries expire.\n",
    [`${TASK_FOLDER}/RF__PhaseB__evict.md`]: "# RF\n\nThe oldest go.\n",
    [`${TASK_FOLDER}/REVIEW__PhaseB__evict__rev2.md`]: "# REVIEW\n\nVerdict: REVISE\n",
  });
  const plan = (phase) => api.call(planRun, { project: project.slug, task: "T-1", swarm: "review", phase });
  const [a, b] = [await plan("phase-a"), await plan("PhaseB")];
  expect(a.stages[0].path).toBe(`${TASK_FOLDER}/review/phase-a/map.md`);
  expect(b.stages[3].path).toBe(`${TASK_FOLDER}/REVIEW__PhaseB__evict__rev3.md`);
  expect(b.stages[0].path).toBe(`${TASK_FOLDER}/review/phase-b/map__rev3.md`);
  expect(b.warnings.join()).not.toContain("replaces");

  const run = await project.start({ swarm: "review", model: "hand" });
  const { messages } = await api.call(getAttempt, { run, stage: "map" });
  expect(messages[0].content).toMatch(/Entries expire[^]*The oldest go/);
});

test("the next iteration follows a phase's own research, and one that only iterations.yaml knows", async () => {
  const ofPhase = `${TASK_FOLDER}/phase-a/research/iter1/RES.md`;
  const project = await projectWithTask({
    [`${ITERATION}/RES.md`]: "# RES\n",
    [ofPhase]: "# RES\n",
    [`${TASK_FOLDER}/research/iterations.yaml`]: "iterations:\n  - number: 3\n    status: complete\n",
  });
  expect(await reach(await project.startSmall(), "done")).toMatchObject({ iteration: 4 });
  expect((await loadTask(project.id, "T-1")).iterations[1]).toMatchObject({ number: 2, resPath: ofPhase });
});

test("a stage's name does not make a review of an iteration, nor an iteration of a review", async () => {
  const project = await projectWithTask();
  await reach(await project.startSmall({ kind: "review", stages: ["challenge"] }), "done");
  expect((await loadTask(project.id, "T-1")).iterations).toEqual([]);
  await reach(await project.startSmall({ stages: ["review"] }), "done");
  expect(await loadTask(project.id, "T-1")).toMatchObject({ phases: [], iterations: [{ number: 1 }] });
});

test("a run keeps the version of its swarm, and a fork takes a newer one", async () => {
  const project = await projectWithTask();
  const save = (baseVersion, instructions) => {
    const source = smallSwarm({
      each: { look: { gate: "human" }, doubt: { instructions, inputs: [] }, conclude: { instructions } },
    });
    return api.call(saveSwarm, { project: project.slug, swarm: "small", source, baseVersion });
  };
  await save(0, "Doubt a little.");
  const run = await project.start({ swarm: "small" });
  await reach(run, "waiting");
  await save(1, "Doubt it all.");
  await api.call(decideGate, { run, stage: "look", decision: "approve" });
  expect(await reach(run, "done")).toMatchObject({ swarmVersion: 1 });
  expect(callFor("RES.md").system).toContain("Doubt a little.");

  const fork = await api.call(forkRun, { run, stage: "look", swarmVersion: 2 });
  await reach(fork.id, "waiting");
  await api.call(decideGate, { run: fork.id, stage: "look", decision: "approve" });
  expect(await reach(fork.id, "done")).toMatchObject({ swarmVersion: 2 });
  expect(callFor("2_doubt.md").system).toContain("Doubt it all.");
});

test("each gate can be decided the moment that it is announced, and deciding never repeats a call", async () => {
  const run = await (await projectWithTask()).start();
  for await (const { data } of api.stream(followRun, { run }))
    if (data.waitingFor === "gate")
      await api.call(decideGate, { run, stage: data.stage, decision: "approve" });
  await reach(run, "done");
  expect(model.calls).toHaveLength(5);
});

test("an iteration begun elsewhere resumes at its first missing stage, with its planned focus", async () => {
  const project = await projectWithTask({
    [`${TASK_FOLDER}/research/iterations.yaml`]:
      "# ours\niterations:\n  - number: 1\n    focus: Staleness\n    hypotheses: [H2]\n    status: pending\n",
    [`${ITERATION}/1_look.md`]: "# Look\n\nWritten in an editor.\n",
  });
  const view = await viewOf(await project.startSmall());
  expect(view.stages.map(({ attempts }) => attempts[0].reason)).toEqual(["carried", "first", "first"]);
  expect(model.calls[0].last).toMatch(/Written in an editor[^]*Staleness[^]*H2 \(open\)/);
  expect(await project.read(`${TASK_FOLDER}/research/iterations.yaml`)).toMatch(
    /^# ours\n[^]*status: complete/,
  );
});

test("a file that someone writes during the run is left alone, and the stage waits for a person", async () => {
  const project = await projectWithTask();
  const run = await project.startSmall({ each: { look: { gate: "human" } } });
  await reach(run, "waiting");
  await project.write({ [`${ITERATION}/RES__cache.md`]: "# RES\n\nFinished by hand.\n" });
  await api.call(decideGate, { run, stage: "look", decision: "approve" });
  expect((await reach(run, "waiting")).stages).toMatchObject([
    { waitingFor: "file", message: expect.stringMatching(/finished iteration 1 with .*RES__cache\.md/) },
    { status: "queued" },
    { status: "queued" },
  ]);
  expect(await project.read(`${ITERATION}/RES.md`)).toBeUndefined();
  expect(await project.read(`${ITERATION}/1_look.md`)).toBeUndefined();
});

test("files follow a task whose folder moves during the run", async () => {
  const project = await projectWithTask();
  const run = await project.startSmall({}, { model: "hand" });
  const hl = `${TASK_FOLDER}/HL-T-1__cache.md`;
  await project.write({ [hl.replace("tasks/", "tasks/2026/")]: await project.read(hl) });
  await deleteDocuments(project, [hl], SYSTEM);
  const { stages } = await api.call(submitReply, { run, stage: "look", text: "# Look" });
  expect(stages[0].path).toBe("tasks/2026/T-1__cache/research/iter1/1_look.md");
  expect(await project.read(stages[0].path)).toBe("# Look");
});

test("a task has one iteration run at a time, and a double click starts one", async () => {
  const project = await projectWithTask();
  const clicks = await Promise.all([1, 2, 3].map(() => project.start({ requestId: "click" })));
  expect(new Set(clicks).size).toBe(1);
  await expect(project.start()).rejects.toMatchObject({ code: "conflict", details: { run: clicks[0] } });
  await reach(clicks[0], "waiting");
  expect((await api.call(listRuns, { project: project.slug })).items).toHaveLength(1);
});

test("runs are found by words from their task, swarm and model", async () => {
  const project = await projectWithTask();
  const first = await project.startSmall({ stages: ["look"] }, { model: "compatible:Big_One" });
  await reach(first, "done");
  const second = await project.startSmall({ stages: ["look"] }, { model: "compatible:bigxone" });
  await reach(second, "done");
  const found = async (q) =>
    (await api.call(listRuns, { project: project.slug, q })).items.map(({ id }) => id);

  expect(await found(" ")).toEqual([second, first]);
  expect(await found("t-1 small")).toEqual([second, first]);
  expect(await found("T-1 big_one")).toEqual([first]);
  expect(await found("T-2 big_one")).toEqual([]);
  expect(await found("%")).toEqual([]);
});

test("going past the maximum of iterations takes a reason, which is recorded", async () => {
  const project = await projectWithTask({
    ".tfw/project_config.yaml": "tfw:\n  research:\n    min_iterations: 1\n    max_iterations: 1\n",
    [`${ITERATION}/RES.md`]: "# RES\n",
  });
  await expect(project.startSmall()).rejects.toThrow(/Say why/);
  expect(await reach(await project.startSmall({}, { reason: "New prices" }), "done")).toMatchObject({
    iteration: 2,
  });
  expect(await project.read(`${TASK_FOLDER}/research/iterations.yaml`)).toContain("reason: New prices");
});

test("a rehearsal and a trial use the task's files, and write none", async () => {
  const project = await projectWithTask();
  await expect(project.startSmall({}, { model: "rehearsal" })).rejects.toThrow(/plays files that exist/);
  await reach(await project.startSmall(), "done");
  const revisions = await db().revision.count();

  const rehearsal = await viewOf(await project.startSmall({}, { model: "rehearsal" }));
  expect(rehearsal.stages[2].attempts[0].output).toBe(await project.read(`${ITERATION}/RES.md`));
  expect(model.calls).toHaveLength(3);

  const trial = await project.startSmall({ each: { doubt: { gate: "human" } } }, { onlyStage: "doubt" });
  expect(await reach(trial, "done")).toMatchObject({ purpose: "trial", stages: [{ id: "doubt" }] });
  expect(model.calls[3].last).toContain("first draft of 1_look.md");
  expect(await db().revision.count()).toBe(revisions);
});

test.each([
  [{ model: "nobody:m" }, /no provider "nobody"/],
  [{ model: "compatible" }, /provider:model/],
  [{ hypotheses: ["H9"] }, /no hypothesis H9/],
  [{ phase: "phase-a" }, /only a review/],
  [{ budget: { cost: 5 } }, /no known price/],
  [{ swarm: "small", swarmSource: smallSwarm({ limits: { cost: 5 } }) }, /no known price/],
  [{ swarm: "nothing" }, /no swarm "nothing"/],
])("refuses to start with %j", async (request, reason) => {
  await expect((await projectWithTask()).start(request)).rejects.toThrow(reason);
});
