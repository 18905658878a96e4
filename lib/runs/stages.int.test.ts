import { expect, test } from "vitest";
import { saveModelProfile } from "@/lib/models/contracts";
import { loadTask } from "@/lib/projects/tasks/load-task";
import { restClient } from "@/lib/testing/api";
import { useDatabase, useWorker } from "@/lib/testing/database";
import { tokensCounted, fileOf, presetScript, wellFormedReply } from "@/lib/testing/model-server";
import { projectWithTask, reach, useModelServer, viewOf } from "@/lib/testing/runs";
import { smallSwarm, TASK_FOLDER } from "@/lib/testing/small-swarm";
import { adoptRun, decideGate, forkRun, getAttempt, retryStage, setBudget, submitReply } from "./contracts";

useDatabase();
const model = useModelServer();
useWorker();

const api = restClient();
const RESEARCH = `${TASK_FOLDER}/research`;

/** The attempts of a swarm of one stage, whose model gives these replies and then the last one again. */
async function attemptsOf(id, stage, replies, request = {}) {
  model.script = () => [replies[model.calls.length - 1] ?? replies.at(-1)].flat();
  const run = await (await projectWithTask()).startSmall({ stages: [id], each: { [id]: stage } }, request);
  return (await viewOf(run)).stages[0].attempts;
}

const reasons = (attempts) => attempts.map(({ reason }) => reason);

test("a deep stage loops until its checklist is met, at most three times, and a focused one never", async () => {
  const stage = { checklist: ["Sources named"] };
  const [open, met] = [" ", "x"].map((mark) => `# Look\n\n## Checkpoint\n\n- [${mark}] Sources named\n`);
  expect(await attemptsOf("look", stage, [open, met], { depth: "deep" })).toMatchObject([
    { reason: "first" },
    { reason: "loop", flags: [] },
  ]);
  expect(model.calls[1].last).toMatch(/Loop 2 of 3[^]*Sources named/);

  const never = await attemptsOf("look", stage, [open], { depth: "deep" });
  expect(reasons(never)).toEqual(["first", "loop", "loop"]);
  expect(never[2].flags).toMatchObject([{ kind: "checklist" }]);
  expect(await attemptsOf("look", stage, [open])).toHaveLength(1);
});

test("a missing section gets one repair turn", async () => {
  const attempts = await attemptsOf("look", { sections: ["Findings"] }, ["# Look", "# Look\n\n## Findings"]);
  expect(attempts).toMatchObject([{ flags: [{ kind: "sections" }] }, { reason: "repair", flags: [] }]);
  expect(model.calls[1].messages.slice(1)).toMatchObject([
    { content: "# Look" },
    { content: expect.stringContaining("Findings") },
  ]);
});

const resWith = (verdict) =>
  `# RES\n\n## Hypotheses\n\n| # | RES Status |\n|-|-|\n| H1 | Inconclusive |\n| H2 | ${verdict} |\n`;

test("an unclear verdict gets the repair turn, and is flagged if it stays unclear", async () => {
  const mended = await attemptsOf("conclude", {}, [resWith("Far from confirmed"), resWith("Refuted")]);
  expect(mended).toMatchObject([{ flags: [{ kind: "verdicts" }] }, { reason: "repair", flags: [] }]);
  expect(model.calls[1].last).toMatch(/The verdict on H2 is unclear.*one word/);

  const unmended = await attemptsOf("conclude", {}, [resWith("Confirmed, I think")]);
  expect(unmended).toMatchObject([{ reason: "first" }, { reason: "repair", flags: [{ kind: "verdicts" }] }]);
});

test("a later agent is told which statuses are guesses", async () => {
  const project = await projectWithTask({ [`${RESEARCH}/iter1/RES.md`]: resWith("Confirmed, I think") });
  await viewOf(await project.startSmall({ stages: ["look"] }));
  expect(model.calls[0].last).toMatch(
    /> - H2 \(confirmed\?\): Stale.*\n\nA status with a question mark is a program's guess/,
  );
});

test("a local model's reasoning and a fence around its file are left out", async () => {
  const [attempt] = await attemptsOf("look", {}, ["<think>Hm.</think>\n```markdown\n# Look\n```\n"]);
  expect(attempt.output).toBe("# Look\n");
});

test("a draft before a tool call gives way to the file after it, and a file that goes on is kept whole", async () => {
  const begun = ["# Look\n\nFirst.", { tool: "list_files", input: {} }];
  expect(await attemptsOf("look", {}, [begun, "# Look\n\nAgain."])).toMatchObject([
    { output: "# Look\n\nAgain." },
  ]);
  model.calls.length = 0;
  expect(await attemptsOf("look", {}, [begun, "## More"])).toMatchObject([
    { output: "# Look\n\nFirst.\n\n## More" },
  ]);
});

test("an agent's questions are answered at its gate, and the answers reach the file and the next stage", async () => {
  const questions = ["How stale?", "How many?", "Who pays?", "Why?"];
  model.script = () => [
    `# Look\n\n## Guiding Questions\n\n${questions.map((text, index) => `${index + 1}. ${text}`).join("\n")}`,
  ];
  const project = await projectWithTask();
  const run = await project.startSmall({ each: { look: { gate: "human" } } });
  await reach(run, "waiting");
  expect((await api.call(getAttempt, { run, stage: "look" })).questions).toEqual(questions.slice(0, 3));

  model.script = presetScript;
  const answers = [{ question: "How stale?", answer: "A minute" }];
  await api.call(decideGate, { run, stage: "look", decision: "approve", answers, note: "Skip disks" });
  await reach(run, "done");
  const said = /User Direction[^]*How stale[^]*A minute[^]*Skip disks/;
  expect(await project.read(`${RESEARCH}/iter1/1_look.md`)).toMatch(said);
  expect(model.calls[1].last).toMatch(said);
});

test("by hand, a stage shows its prompt and waits for the pasted reply", async () => {
  const project = await projectWithTask();
  const run = await project.startSmall({ each: { doubt: { model: "compatible:large" } } }, { model: "hand" });
  expect((await reach(run, "waiting")).stages[0]).toMatchObject({ waitingFor: "reply" });
  await expect(api.call(submitReply, { run, stage: "doubt", text: "Too early" })).rejects.toThrow(
    /is queued/,
  );
  await api.call(submitReply, { run, stage: "look", text: "Sure!\n\n```markdown\n# Pasted\n```" });
  await expect(api.call(submitReply, { run, stage: "look", text: "Twice" })).rejects.toThrow(/is done/);

  const { system, messages } = await api.call(getAttempt, { run, stage: "doubt" });
  expect(system).toContain("DOUBT");
  expect(messages[0].content).toContain("# Pasted");
  expect(await project.read(`${RESEARCH}/iter1/1_look.md`)).toBe("# Pasted\n");
  expect(model.calls).toEqual([]);
});

test("context that does not fit is reported before the call, and a larger model takes over", async () => {
  await api.call(saveModelProfile, { id: "compatible", name: "tiny", contextWindow: 4000 });
  const project = await projectWithTask({ "AGENTS.md": "A long rule. ".repeat(2000) });
  const run = await project.startSmall({}, { model: "compatible:tiny" });
  expect((await reach(run, "failed")).stages[0].message).toMatch(
    /takes 4,000.*largest parts: AGENTS.md \(6,500\)/,
  );
  expect(model.calls).toEqual([]);
  await expect(api.call(setBudget, { run, cost: 5 })).rejects.toThrow(/no known price/);
  await api.call(retryStage, { run, stage: "look", model: "compatible:large" });
  expect((await reach(run, "done")).model).toBe("compatible:large");
  expect(model.calls.map((call) => call.model)).toEqual(["large", "large", "large"]);
});

async function startOnDearModel(swarm, budget) {
  const prices = { inputPrice: 0, outputPrice: 50_000 };
  await api.call(saveModelProfile, { id: "compatible", name: "dear", maxOutput: 25, ...prices });
  return (await projectWithTask()).startSmall(swarm, { model: "compatible:dear", budget });
}

test("a run pauses before a call that its budget cannot pay for, and goes on once that is raised", async () => {
  const run = await startOnDearModel({}, { tokens: 10 });
  expect((await reach(run, "waiting")).stages[0]).toMatchObject({
    waitingFor: "budget",
    message: expect.stringContaining("10 tokens"),
  });
  expect(model.calls).toEqual([]);

  await api.call(setBudget, { run, cost: 2.5 });
  expect(await reach(run, "waiting")).toMatchObject({
    spend: { cost: 2 },
    stages: [{}, {}, { waitingFor: "budget" }],
  });
  await api.call(setBudget, { run });
  expect((await reach(run, "done")).spend).toMatchObject({ cost: 3, tokens: tokensCounted(model.calls) });
});

test("the budget is checked between tool steps too", async () => {
  model.script = () => [{ tool: "list_files", input: {} }];
  const run = await startOnDearModel({ stages: ["look"] }, { cost: 2.5 });
  expect(await reach(run, "waiting")).toMatchObject({
    spend: { cost: 2 },
    stages: [{ waitingFor: "budget" }],
  });
  expect(model.calls).toHaveLength(2);
  model.script = presetScript;
  await api.call(setBudget, { run, cost: 5 });
  expect((await reach(run, "done")).spend.cost).toBe(3);

  const fork = await api.call(forkRun, { run, stage: "look", model: "compatible:small" });
  await reach(fork.id, "done");
  const { flags } = await api.call(getAttempt, { run: fork.id, stage: "look" });
  expect(flags).toEqual([{ kind: "model", message: expect.stringContaining("no known price") }]);
});

test("a fork runs again from a stage, and touches the task only when it is adopted, as a new iteration", async () => {
  const project = await projectWithTask();
  const run = await project.startSmall();
  await reach(run, "done");
  const finished = await project.read(`${RESEARCH}/iter1/RES.md`);

  model.calls.length = 0;
  model.script = (call) => [wellFormedReply(call).replace("Refuted", "Partial")];
  const swarmSource = smallSwarm({ each: { doubt: { instructions: "Doubt harder." } } });
  const fork = await api.call(forkRun, { run, stage: "doubt", model: "compatible:large", swarmSource });
  expect(await reach(fork.id, "done")).toMatchObject({ purpose: "fork", forkOf: run, iteration: 1 });
  expect(model.calls.map(fileOf)).toEqual(["2_doubt.md", "RES.md"]);
  expect(model.calls[0]).toMatchObject({
    model: "large",
    all: expect.stringMatching(/Doubt harder[^]*first draft of 1_look/),
  });
  expect((await loadTask(project.id, "T-1")).iterations).toHaveLength(1);

  expect(await api.call(adoptRun, { run: fork.id })).toMatchObject({ purpose: "task", iteration: 2 });
  const task = await loadTask(project.id, "T-1");
  expect(task.hypotheses[1].verdicts.map(({ status }) => status)).toEqual(["open", "refuted", "partial"]);
  expect(task.iterations[1].plannedStatus).toBe("complete");
  expect(await project.read(`${RESEARCH}/iter1/RES.md`)).toBe(finished);
  await expect(api.call(adoptRun, { run: fork.id })).rejects.toThrow(/already/);
});
