import { expect, test } from "vitest";
import { db } from "@/lib/core/db/client";
import { as } from "@/lib/testing/api";
import { useDatabase, useWorker } from "@/lib/testing/database";
import { addPerson, inboxIn } from "@/lib/testing/people";
import { projectWithTask, reach, useModelServer, viewOf } from "@/lib/testing/runs";
import { heldAtGate, itemOf, stageBecomes, stageOf } from "@/lib/testing/shapes";
import { smallSwarm } from "@/lib/testing/small-swarm";
import { previewStage } from "@/lib/swarms/contracts";
import { startThread } from "@/lib/team/comments/contracts";
import {
  cancelRun,
  decideGate,
  dropItem,
  editOutput,
  forkRun,
  getAttempt,
  previewItems,
  retryStage,
  setBudget,
  startItems,
  submitReply,
} from "./contracts";

useDatabase();
const model = useModelServer();
useWorker();

const call = as();
const callsOf = (stage) => model.calls.filter((one) => stageOf(one) === stage);
const found = (text) => text.match(/FOUND-\w+/g) ?? [];
const PLAN = "# Plan\n\n## Leads\n\n- a\n- b\n- c\n";

/** Starts plan, a probe for each of its leads, and merge. */
async function fanOut({ probe = {}, plan = PLAN, reply = (one) => `FOUND-${itemOf(one)}`, ...request } = {}) {
  model.script = (one) => [
    stageOf(one) === "probe" ? reply(one) : stageOf(one) === "plan" ? plan : "Merged.",
  ];
  const project = await projectWithTask();
  const each = { probe: { each: { stage: "plan", section: "Leads" }, ...probe } };
  const run = await project.startSmall(
    { kind: "document", stages: ["plan", "probe", "merge"], each },
    request,
  );
  return { project, run, gate: { run, stage: "probe" } };
}

test.each(["multi", "single"])(
  "in %s, items see no other, and the next stage gets each once",
  async (execution) => {
    const { project, run } = await fanOut({ execution });
    const { stages } = await reach(run, "done");
    expect(stages.map(({ id }) => id)).toEqual(["plan", "probe", "merge"]);
    expect(stages[1].items).toMatchObject(["a", "b", "c"].map((label) => ({ label, status: "done" })));
    for (const one of callsOf("probe")) {
      expect(one.last).toMatch(/\n## Your item\n\n[abc]$/);
      expect(found(one.all)).toEqual([]);
    }
    expect(found(callsOf("merge")[0].all)).toEqual(["FOUND-a", "FOUND-b", "FOUND-c"]);
    expect(found(await project.read(stages[1].path))).toEqual(["FOUND-a", "FOUND-b", "FOUND-c"]);
    expect(new Set(model.calls.map(({ system }) => system)).size).toBe(execution === "single" ? 1 : 3);
    const ids = (await viewOf(run)).stages.map(({ id }) => id);
    expect(ids).toEqual(["plan", "probe", "probe.1", "probe.2", "probe.3", "merge"]);

    const fork = await call(forkRun, { run, stage: "merge" });
    await reach(fork.id, "done");
    expect(callsOf("probe")).toHaveLength(3);
    expect(found(callsOf("merge")[1].all)).toHaveLength(3);
  },
);

test("a stage is previewed and tried on one sample item, in a later round", async () => {
  model.script = () => ["Done."];
  const project = await projectWithTask();
  const each = {
    probe: { each: { stage: "plan", section: "Leads" } },
    judge: { outcomes: ["YES", "NO"], repeat: { from: "probe", while: "NO" } },
  };
  const swarm = { kind: "document", stages: ["plan", "probe", "judge"], each };
  const trial = (sample) => project.startSmall(swarm, { onlyStage: "probe", sample });
  await expect(trial({})).rejects.toThrow("no item for this stage yet");

  const sample = { item: "Redis", objection: "No prices." };
  await reach(await trial(sample), "done");
  const request = { project: project.slug, task: "T-1", source: smallSwarm(swarm), stage: "probe", sample };
  const { message } = await call(previewStage, request);
  expect(message).toMatch(/No prices\.[^]*This is round 2\.[^]*## Your item\n\nRedis$/);
  expect(model.calls.map(({ all }) => all)).toEqual([expect.stringContaining(message)]);
});

test("typed items and hypotheses are checked before anything starts", async () => {
  model.script = () => ["Done."];
  const project = await projectWithTask();
  const start = (each, request) =>
    project.startSmall({ kind: "document", stages: ["probe"], each: { probe: { each } } }, request);
  await expect(start("items")).rejects.toThrow("there are none");
  await expect(start("items", { items: ["a", "b"], limits: { items: 1 } })).rejects.toThrow(
    "more than the limit of 1",
  );
  await expect(start("hypotheses", { items: ["a"] })).rejects.toThrow("would be lost");
  await expect(start("sources")).rejects.toThrow("there are none");

  await reach(await start("items", { items: ["Redis", "Valkey"] }), "done");
  const { stages } = await reach(await start("hypotheses", { hypotheses: ["H2"] }), "done");
  expect(stages[0].items).toMatchObject([{ key: "H2" }]);
  expect(model.calls.map(itemOf).sort()).toEqual(["H2: Stale prices do no harm", "Redis", "Valkey"]);
});

test("a failed item holds an automatic gate until it is retried or a person goes on with the gap", async () => {
  const broken = new Set(["b", "c"]);
  const { run, gate } = await fanOut({
    reply: (one) => (broken.has(itemOf(one)) ? { status: 400 } : `FOUND-${itemOf(one)}`),
  });
  await heldAtGate(run, "probe", "2 of 3 items failed");
  broken.delete("b");
  await call(retryStage, gate);
  await stageBecomes(run, "probe", { waitingFor: "gate", attempt: 2 });
  await call(decideGate, { ...gate, decision: "approve" });
  await reach(run, "done");

  expect(callsOf("probe").map(itemOf).sort().join("")).toBe("abbcc");
  expect(callsOf("merge")[0].all).toMatch(
    /No result for 1 of 3 items[^]*- c: Its agent failed[^]*FOUND-a[^]*FOUND-b/,
  );
  await expect(call(retryStage, { run, stage: "probe.3" })).rejects.toThrow("has passed its gate");
});

test("at the one gate, single items are revised, edited and dropped, and a stale approval is refused", async () => {
  const rex = await addPerson("Rex", "reviewer");
  const reply = (one) => `FOUND-${itemOf(one)}${one.messages.length > 1 ? "2" : ""}`;
  const { run, gate } = await fanOut({ probe: { gate: "human" }, reply });
  await stageBecomes(run, "probe", { waitingFor: "gate" });
  await expect(call(decideGate, { run, stage: "probe.1", decision: "approve" })).rejects.toThrow(
    "One gate covers",
  );
  await expect(call(editOutput, { ...gate, attempt: 1, text: "All." })).rejects.toThrow("Edit one of those");

  await rex.call(decideGate, { run, stage: "probe.1", decision: "revise", note: "Dig deeper." });
  await stageBecomes(run, "probe", { waitingFor: "gate", attempt: 2 });
  await rex.call(editOutput, { run, stage: "probe.2", attempt: 1, text: "FOUND-byRex" });
  for (const attempt of [1, undefined])
    await expect(call(retryStage, { run, stage: "probe.2", attempt })).rejects.toThrow("Rex edited");
  await rex.call(dropItem, { run, stage: "probe.3" });
  await expect(call(decideGate, { ...gate, decision: "approve", attempt: 1 })).rejects.toThrow(
    "Rex changed an item",
  );
  await expect(call(decideGate, { ...gate, decision: "approve" })).rejects.toThrow("Rex changed an item");
  await call(decideGate, { ...gate, decision: "approve", attempt: 4 });
  await reach(run, "done");

  const [merge] = callsOf("merge");
  expect(found(merge.all)).toEqual(["FOUND-a2", "FOUND-byRex"]);
  expect(merge.all).toMatch(/- c: Rex dropped it[^]*Dig deeper/);
  expect(callsOf("probe")).toHaveLength(4);
});

test("a comment on the joined text reaches only the item that it quotes", async () => {
  const { project, run, gate } = await fanOut({ probe: { gate: "human" } });
  await stageBecomes(run, "probe", { waitingFor: "gate" });
  await call(startThread, {
    project: project.slug,
    ...gate,
    revision: 1,
    quote: { text: "FOUND-b" },
    body: "Says who?",
  });
  await call(decideGate, { ...gate, decision: "revise" });
  await stageBecomes(run, "probe", { waitingFor: "gate", attempt: 2 });
  expect(callsOf("probe").slice(3).map(itemOf)).toEqual(["b"]);
});

test("more items than the limit wait with an estimate, and those left out are a gap", async () => {
  const { run, gate } = await fanOut({ limits: { items: 2 } });
  await stageBecomes(run, "probe", { waitingFor: "limit", items: [] });
  const preview = await call(previewItems, gate);
  expect(preview).toMatchObject({ count: 3, limit: 2 });
  expect(preview.estimate.tokens).toBeGreaterThan(3 * 1500);
  expect(callsOf("probe")).toEqual([]);

  await call(startItems, { ...gate, count: 1 });
  await expect(call(startItems, { ...gate, count: 3 })).rejects.toThrow("not held up");
  await stageBecomes(run, "probe", { waitingFor: "gate", items: [{ status: "done" }] });
  expect((await call(getAttempt, gate)).output).toMatch(/2 of 3 items[^]*- b: It was past the limit/);
});

test("an empty list gets one repair turn, and then waits", async () => {
  const { run } = await fanOut({ plan: "# Plan\n\n## Leads\n\nNothing came up.\n" });
  await heldAtGate(run, "plan", "Nothing is listed");
  expect(model.calls.map(stageOf)).toEqual(["plan", "plan"]);
  await call(decideGate, { run, stage: "plan", decision: "approve" });
  await heldAtGate(run, "probe", "no items");
});

test("by hand, each item has a prompt of its own, and cancelling ends those that are open", async () => {
  const { run } = await fanOut({ model: "hand" });
  await call(submitReply, { run, stage: "plan", text: PLAN });
  const { status, stages } = await call(submitReply, { run, stage: "probe.1", text: "FOUND-a" });
  expect([status, stages[1].waitingFor]).toEqual(["waiting", "items"]);
  await expect(call(submitReply, { run, stage: "probe", text: "All." })).rejects.toThrow("takes no reply");
  const { messages } = await call(getAttempt, { run, stage: "probe.2" });
  expect(messages.at(-1).content).toMatch(/## Your item\n\nb$/);

  const { items } = (await call(cancelRun, { run })).stages[1];
  expect(items.map(({ status }) => status)).toEqual(["done", "cancelled", "cancelled"]);
});

test("by hand, the stage after the items gets their outputs, also in a fork that carries them over", async () => {
  const { run } = await fanOut({ model: "hand" });
  await call(submitReply, { run, stage: "plan", text: PLAN });
  for (const item of [1, 2, 3])
    await call(submitReply, { run, stage: `probe.${item}`, text: `FOUND-${item}` });
  const fork = await call(forkRun, { run, stage: "merge" });

  for (const id of [run, fork.id]) {
    const { messages } = await call(getAttempt, { run: id, stage: "merge" });
    expect(found(messages.at(-1).content)).toEqual(["FOUND-1", "FOUND-2", "FOUND-3"]);
  }
});

test("a later stage is told which item a comment is about", async () => {
  const { project, run, gate } = await fanOut({ probe: { gate: "human" } });
  await stageBecomes(run, "probe", { waitingFor: "gate" });
  await call(startThread, { project: project.slug, run, stage: "probe.2", body: "Out of date." });
  await call(decideGate, { ...gate, decision: "approve" });
  await reach(run, "done");
  expect(callsOf("merge")[0].all.match(/.*\n\n> Out of date/g)).toEqual([
    expect.stringContaining("(about Probe (item 2))"),
  ]);
});

test("retrying one item on another model leaves the later stages on theirs", async () => {
  const { run } = await fanOut({ probe: { gate: "human" } });
  await stageBecomes(run, "probe", { waitingFor: "gate" });
  const retried = await call(retryStage, { run, stage: "probe.1", model: "compatible:large" });
  expect([retried.model, retried.stages[2].model]).toEqual(["compatible:small", "compatible:small"]);
  await stageBecomes(run, "probe", {
    waitingFor: "gate",
    writtenBy: ["compatible:large", "compatible:small"],
  });
});

test("a list that the outcome makes needless may be empty", async () => {
  model.script = () => ["## Leads\n\nNothing came up.\n\nOUTCOME: CLEAR"];
  const probe = { each: { stage: "plan", section: "Leads" }, if: { stage: "plan", outcome: "FOUND" } };
  const each = { plan: { outcomes: ["FOUND", "CLEAR"] }, probe };
  const project = await projectWithTask();
  await reach(await project.startSmall({ kind: "document", stages: ["plan", "probe"], each }), "done");
  expect(model.calls).toHaveLength(1);
});

test("a resumed iteration refuses new items for a stage that has its file", async () => {
  model.script = () => ["Done."];
  const project = await projectWithTask();
  const swarm = { stages: ["probe", "merge"], each: { probe: { each: "items" }, merge: { gate: "human" } } };
  const run = await project.startSmall(swarm, { items: ["a"] });
  await reach(run, "waiting");
  await call(cancelRun, { run });
  await expect(project.startSmall(swarm, { items: ["a", "b"] })).rejects.toThrow("would look into “b”");
  await reach(await project.startSmall(swarm, { items: ["a"] }), "waiting");
  expect(callsOf("probe")).toHaveLength(1);
});

test("by hand, the items of a stage are one notification, until the last has its reply", async () => {
  const eda = await addPerson("Eda", "editor");
  const { slug, startSmall } = await projectWithTask();
  const swarm = { kind: "document", stages: ["probe"], each: { probe: { each: "items" } } };
  const run = await startSmall(swarm, { model: "hand", items: ["a", "b", "c"] }, eda);
  const inbox = async () => (await inboxIn(slug, eda)).map(({ type }) => type);
  for (const item of [1, 2, 3]) {
    await expect.poll(inbox).toEqual(["reply.waiting"]);
    await eda.call(submitReply, { run, stage: `probe.${item}`, text: "Done." });
  }
  await expect.poll(inbox).toEqual([]);
  expect(await db().activity.count({ where: { runId: run, type: "reply.waiting" } })).toBe(1);
});

test("items that end together are joined once, and approvals that race pass the gate once", async () => {
  const leads = [..."abcdefgh"];
  let release;
  const together = new Promise((resolve) => (release = resolve));
  const reply = (one) => {
    if (callsOf("probe").length === leads.length) release();
    return together.then(() => `FOUND-${itemOf(one)}`);
  };
  const plan = `## Leads\n\n${leads.map((lead) => `- ${lead}\n`).join("")}`;
  const { run, gate } = await fanOut({ plan, reply, probe: { gate: "human" } });
  await stageBecomes(run, "probe", { waitingFor: "gate", attempt: 1 });
  expect(await db().activity.count({ where: { runId: run, type: "gate.waiting" } })).toBe(1);

  const approve = () => call(decideGate, { ...gate, decision: "approve", attempt: 1 });
  const [drop, ...approvals] = await Promise.allSettled([
    call(dropItem, { run, stage: "probe.8" }),
    approve(),
    approve(),
  ]);
  expect([drop, ...approvals].filter(({ status }) => status === "fulfilled")).toHaveLength(1);
  const isDropped = drop.status === "fulfilled";
  if (isDropped) await call(decideGate, { ...gate, decision: "approve", attempt: 2 });
  await reach(run, "done");
  const kept = leads.slice(0, isDropped ? 7 : 8).map((lead) => `FOUND-${lead}`);
  expect(callsOf("merge").map(({ all }) => found(all))).toEqual([kept]);
  expect(callsOf("probe")).toHaveLength(leads.length);
});

test("a budget pauses a fan-out with one notification, and no item is paid for twice", async () => {
  const { run } = await fanOut({ ask: "every-stage" });
  await stageBecomes(run, "plan", { waitingFor: "gate" });
  await call(setBudget, { run, tokens: 1 });
  await call(decideGate, { run, stage: "plan", decision: "approve" });
  await stageBecomes(run, "probe", { waitingFor: "items", items: Array(3).fill({ waitingFor: "budget" }) });
  expect(await db().activity.count({ where: { runId: run, type: "run.paused" } })).toBe(1);
  await call(setBudget, { run });
  await stageBecomes(run, "probe", { waitingFor: "gate" });
  expect(callsOf("probe")).toHaveLength(3);
});

test("a fan-out over what items listed takes every item's list, however it is headed", async () => {
  const lists = { a: "## Leads\n\n- x", b: "# Leads for b\n\n## Leads to follow\n\n- y" };
  model.script = (one) => [lists[itemOf(one)] ?? "Done."];
  const each = { plan: { each: "items" }, probe: { each: { stage: "plan", section: "Leads" } } };
  const project = await projectWithTask();
  const swarm = { kind: "document", stages: ["plan", "probe"], each };
  const { stages } = await reach(await project.startSmall(swarm, { items: ["a", "b"] }), "done");
  expect(stages[1].items.map(({ label }) => label)).toEqual(["x", "y"]);
});
