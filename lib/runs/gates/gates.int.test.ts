import { beforeAll, expect, test } from "vitest";
import { db } from "@/lib/core/db/client";
import { decideGate, editOutput, getAttempt } from "../contracts";
import { as } from "@/lib/testing/api";
import { useDatabase, useWorker } from "@/lib/testing/database";
import { addPerson, inboxIn } from "@/lib/testing/people";
import { projectWithTask, reach, useModelServer } from "@/lib/testing/runs";
import { smallSwarm } from "@/lib/testing/small-swarm";
import { acceptSuggestion, listThreads, resolveThread, startThread } from "@/lib/team/comments/contracts";
import { deleteGateRule, getGate, markOutputRead } from "./contracts";

useDatabase();
const model = useModelServer();
useWorker();

const owner = as();
const swarmSource = smallSwarm({ stages: ["look", "doubt"], each: { look: { gate: "human" } } });

let eda, rex, ria;
beforeAll(async () => {
  eda = await addPerson("Eda", "editor");
  rex = await addPerson("Rex", "reviewer");
  ria = await addPerson("Ria", "reviewer");
});

/** A run that Eda started, waiting at the gate of its first stage. */
async function waitingGate(rule?) {
  const { slug: project, read, ...board } = await projectWithTask();
  const setRule = (changes) => board.setRule({ swarm: "small", stage: "look", ...changes });
  if (rule) await setRule(rule);
  const run = await board.start({ swarmSource }, eda);
  const { stages } = await reach(run, "waiting");
  const gate = { project, run, stage: "look" };
  const hasItem = async (person) =>
    (await inboxIn(project, person)).some(({ type }) => type === "gate.waiting");
  return {
    gate,
    setRule,
    path: stages[0].path,
    file: () => read(stages[0].path),
    approve: (person, more = {}) => person.call(decideGate, { ...gate, decision: "approve", ...more }),
    revise: (person, more = {}) => person.call(decideGate, { ...gate, decision: "revise", ...more }),
    inInboxes: () => Promise.all([eda, rex, ria].map(hasItem)),
  };
}

test("a gate takes its number of approvals from different people, and keeps what each of them said", async () => {
  const { gate, approve, file, inInboxes } = await waitingGate({ approvals: 2, starterCounts: false });
  await expect.poll(inInboxes).toEqual([false, true, true]);
  await expect(approve(eda)).rejects.toThrow("You started this run");

  expect(await approve(rex, { note: "Check the writes too" })).toMatchObject({ status: "waiting" });
  await expect(approve(rex)).rejects.toThrow("You have approved this revision. It needs 1 more.");
  expect(await ria.call(getGate, gate)).toMatchObject({
    approvals: [{ name: "Rex", counts: true }],
    awaited: ["Ria"],
    refusal: null,
  });
  await expect.poll(inInboxes).toEqual([false, false, true]);

  await approve(ria, { answers: [{ question: "Which region?", answer: "Europe" }] });
  await reach(gate.run, "done");
  for (const text of [await file(), model.calls.at(-1).last])
    expect(text).toMatch(/Rex.*Check the writes too.*Ria.*Which region.*Europe/s);
  await expect.poll(inInboxes).toEqual([false, false, false]);
});

test("only named approvers can approve, the narrowest rule wins, and a change holds for a waiting gate", async () => {
  const { gate, approve, setRule, inInboxes } = await waitingGate({ approverIds: [ria.id] });
  await setRule({ swarm: "*", stage: "*", approverIds: [rex.id] });
  await expect(approve(rex)).rejects.toMatchObject({ code: "forbidden" });
  await expect(owner(decideGate, { ...gate, decision: "approve" })).rejects.toMatchObject({
    code: "forbidden",
  });

  await owner(deleteGateRule, { ...gate, swarm: "small" });
  await expect.poll(inInboxes).toEqual([false, true, false]);
  await approve(rex);
  await reach(gate.run, "done");
});

test("a rule that nobody could meet is refused, and an eased one can be met by the approval in hand", async () => {
  const { gate, approve, setRule } = await waitingGate({ approvals: 2 });
  await expect(setRule({ approvals: 2, approverIds: [rex.id, rex.id] })).rejects.toThrow("could never pass");
  await expect(setRule({ approverIds: ["nobody"] })).rejects.toThrow("who can review");
  await expect(setRule({ stage: "Look" })).rejects.toThrow("stage's id");
  await approve(rex);
  await setRule({ approvals: 1 });
  await approve(rex);
  await reach(gate.run, "done");
});

test("the approval of someone who was removed no longer counts", async () => {
  const leaver = await addPerson("Lev", "reviewer");
  const { gate, approve } = await waitingGate({ approvals: 2 });
  await approve(leaver);
  await db().user.update({ where: { id: leaver.id }, data: { removedAt: new Date() } });
  expect(await approve(rex)).toMatchObject({ status: "waiting" });
  expect((await rex.call(getGate, gate)).approvals.map(({ counts }) => counts)).toEqual([false, true]);
});

test("requesting changes sends the open threads with their quotes, and the revision needs new approvals", async () => {
  const { gate, approve, revise } = await waitingGate({ approvals: 2 });
  await expect(revise(rex)).rejects.toThrow("Say what should change");
  await rex.call(startThread, { ...gate, quote: { text: "first draft" }, body: "Give a source" });
  const settled = await rex.call(startThread, { ...gate, body: "Never mind this" });
  await rex.call(resolveThread, { ...gate, thread: settled.id, resolved: true });
  await rex.call(markOutputRead, { ...gate, attempt: 1 });
  await approve(ria);

  await revise(rex);
  await reach(gate.run, "waiting");
  expect(model.calls.at(-1).last).toContain("**Rex**, on “first draft”:\n\n> Give a source");
  expect(model.calls.at(-1).last).not.toContain("Never mind");
  expect((await rex.call(listThreads, gate)).items[0]).toMatchObject({ outdated: true });

  await expect(approve(rex, { attempt: 1 })).rejects.toThrow("was revised after you opened it");
  expect(await approve(rex, { attempt: 2 })).toMatchObject({ status: "waiting" });
  await rex.call(markOutputRead, { ...gate, attempt: 2 });
  expect(await rex.call(getGate, gate)).toMatchObject({
    lastRead: 1,
    approvals: [{ counts: false }, { counts: true }],
  });
  expect(await ria.call(getGate, gate)).toMatchObject({ lastRead: null, refusal: null });
});

test("later stages get a reviewer's edit and an accepted suggestion, and threads move on to the file", async () => {
  const { gate, approve, path, file } = await waitingGate();
  await rex.call(editOutput, {
    ...gate,
    attempt: 1,
    text: "# Look\n\nReads repeat often.\n\nWrites are rare.\n",
  });
  await ria.call(startThread, { ...gate, quote: { text: "often" }, suggestion: "nine times in ten" });
  await ria.call(startThread, { ...gate, quote: { text: "rare" }, suggestion: "one in ten" });
  const [first, second] = (await rex.call(listThreads, gate)).items.map(({ comments }) => comments[0].id);
  await rex.call(acceptSuggestion, { ...gate, comment: first });
  expect(await rex.call(getAttempt, gate)).toMatchObject({ number: 3, reason: "edit" });

  await approve(ria, { attempt: 3 });
  await reach(gate.run, "done");
  expect(model.calls.at(-1).last).toContain("Reads repeat nine times in ten.");
  expect((await rex.call(listThreads, { project: gate.project, path })).items[1]).toMatchObject({
    place: { line: 5 },
  });
  await eda.call(acceptSuggestion, { ...gate, comment: second });
  expect(await file()).toContain("Writes are one in ten.");
});

test("simultaneous decisions make one transition, and the others are told whose it was", async () => {
  const { gate, approve, revise } = await waitingGate();
  const seen = { attempt: 1, note: "Mine" };
  const results = await Promise.allSettled([
    approve(rex, seen),
    revise(ria, seen),
    approve(eda, seen),
    approve(rex, seen),
  ]);
  const refusals = results.flatMap((result) => result.reason ?? []);
  expect(refusals).toHaveLength(3);
  for (const refusal of refusals)
    expect(refusal).toMatchObject({
      code: "conflict",
      message: expect.stringMatching(/(Rex|Ria|Eda) has already|was revised/),
    });
  expect(
    await db().runEvent.count({
      where: {
        runId: gate.run,
        data: { path: ["stage"], equals: "look" },
        AND: { data: { path: ["type"], equals: "gate.decided" } },
      },
    }),
  ).toBe(1);
});

test("simultaneous approvals all count towards a gate that takes several", async () => {
  const { gate, approve } = await waitingGate({ approvals: 3 });
  await Promise.all([eda, rex, ria].map((person) => approve(person)));
  await reach(gate.run, "done");
});
