import path from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { submit, wait } from "@/lib/cli/editor/report";
import { db } from "@/lib/core/db/client";
import { decideGate, dropItem, getRun, startRun } from "@/lib/runs/contracts";
import { stringifySwarm } from "@/lib/swarms/stringify-swarm";
import { ADMIN_TOKEN, restClient } from "@/lib/testing/api";
import { leadsSwarm } from "@/lib/testing/bundles";
import { useDatabase } from "@/lib/testing/database";
import { folderWith } from "@/lib/testing/folders";
import { addPerson } from "@/lib/testing/people";
import { projectWithTask } from "@/lib/testing/runs";
import { serveApi } from "@/lib/testing/serve-api";
import { TASK_FOLDER } from "@/lib/testing/small-swarm";
import { attachReport, awaitGate, listReports, receiveHook, reportStage } from "./contracts";

useDatabase();
afterEach(() => void vi.unstubAllEnvs());

const PLAN = "## Leads\n\n- C++\n- C#\n";

/** A run of the leads swarm in an editor. */
async function editor(...swarm: Parameters<typeof leadsSwarm>) {
  const board = await projectWithTask();
  const api = restClient();
  const start = () => board.start({ swarmSource: stringifySwarm(leadsSwarm(...swarm)), model: "editor" });
  const run = await start();
  const where = { project: board.slug, swarm: "leads", task: "T-1" };
  const report = (stage: string, text: string, more = {}) =>
    api.call(reportStage, { ...where, stage, text, ...more });
  return {
    api,
    run,
    start,
    where,
    report,
    async reachLoop() {
      await report("plan", "## Leads\n\n- Go\n");
      await report("probe.1", "On Go");
    },
    gate: (stage: string) => api.call(awaitGate, { ...where, run, stage, seconds: 0 }),
    decide: (stage: string, more = {}) => api.call(decideGate, { run, stage, decision: "approve", ...more }),
    file: (name: string) => board.read(`${TASK_FOLDER}/swarms/leads/${name}`),
    waiting: async () => (await api.call(listReports, { project: board.slug })).items,
  };
}

test("items are reported in any order and any number of times, and one gate covers them", async () => {
  const { report, gate, decide, file, waiting } = await editor({}, { probe: { gate: "human" } });
  await report("plan", PLAN);
  expect(await gate("probe")).toMatchObject({
    state: "unreported",
    items: [
      { stage: "probe.1", item: "C++" },
      { stage: "probe.2", item: "C#" },
    ],
  });
  await Promise.all([report("probe.2", "On C#"), report("probe.2", "On C#")]);
  expect((await gate("probe")).items).toEqual([{ stage: "probe.1", item: "C++" }]);
  await report("probe.1", "On C++");
  expect((await gate("probe")).state).toBe("waiting");

  await decide("probe.2", { decision: "revise", note: "Check the licence" });
  expect(await gate("probe")).toMatchObject({
    state: "revise",
    items: [{ stage: "probe.2", note: expect.stringContaining("Check the licence") }],
  });
  await report("probe.2", "On C#, licensed");
  await report("probe.1", "On C++, improved");
  await decide("probe");

  const text = await file("2_probe.md");
  expect(text).toMatch(/^# Item 1 of 2: C\+\+\n\nOn C\+\+, improved\n\n# Item 2 of 2: C#\n\nOn C#, licensed/);
  expect(await gate("probe")).toMatchObject({ state: "approved", text });
  expect((await report("probe.1", "On C++")).state).toBe("approved");
  expect((await report("probe.1", "Too late")).state).toBe("unmatched");
  expect(await waiting()).toMatchObject([{ stage: "probe.1", run: null }]);
});

test("an early item goes by its words, whatever the run's list turns out to be", async () => {
  const { run, report, gate, file, waiting } = await editor();
  await expect(report("probe.1", "On C#")).rejects.toThrow("must give its item's text");
  await report("probe.1", "On C#", { item: "**C#**" });
  await report("probe.2", "On Go", { item: "Go" });
  expect(await waiting()).toMatchObject([{ run }, { run }]);

  await report("plan", PLAN);
  expect((await gate("probe")).items).toEqual([{ stage: "probe.1", item: "C++" }]);
  expect(await waiting()).toMatchObject([{ item: "Go", run: null }]);
  await report("probe.2", "On C++", { item: "C++" });
  expect(await file("2_probe.md")).toMatch(/C\+\+\n\nOn C\+\+[^]*C#\n\nOn C#/);
});

test("a hypothesis is found by its id, and a dropped item is said to be skipped", async () => {
  const { api, run, report, gate } = await editor({}, { probe: { each: "hypotheses" } });
  await report("plan", "A plan");
  await report("probe.1", "On stale prices", { item: "H2: in other words" });
  await api.call(dropItem, { run, stage: "probe.1" });
  expect((await report("probe.1", "On repeats")).state).toBe("skipped");
  expect(await gate("probe")).toMatchObject({ state: "waiting", note: "Dropped: 1 of 2 items." });
});

test("a list past the limit waits, and names no item to run", async () => {
  const { report, gate } = await editor({ limits: { items: 1 } });
  await report("plan", PLAN);
  const { state, note, items } = await gate("probe");
  expect([state, note, items]).toEqual(["waiting", expect.stringContaining("limit is 1"), undefined]);
});

test("rounds that are reported backwards each reach their own instance, and only the last is written", async () => {
  const { reachLoop, report, gate, file, waiting } = await editor();
  await reachLoop();
  await report("referee~2", "Sound.\n\nOUTCOME: APPROVE");
  await report("draft~3", "A round that never comes");
  await report("draft~2", "Second draft");
  await report("referee~1", "Weak.\n\nOUTCOME: REVISE");
  expect((await gate("draft~2")).state).toBe("waiting");
  await report("draft~1", "First draft");

  expect(await report("draft~1", "First draft")).toMatchObject({ state: "approved", text: "First draft" });
  expect(await gate("referee~1")).toMatchObject({ outcome: "REVISE", anotherRound: true });
  expect(await gate("referee")).toMatchObject({ outcome: "APPROVE", anotherRound: false });
  expect(await file("3_draft.md")).toBe("Second draft");
  expect((await gate("draft~3")).state).toBe("unmatched");
  expect(await waiting()).toMatchObject([{ stage: "draft~3", run: null }]);
});

test("the coordinator learns what people chose, and what that skips", async () => {
  const { reachLoop, report, gate, decide } = await editor();
  await reachLoop();
  await report("draft~1", "First draft");
  expect(await report("referee~1", "Hard to say.")).toMatchObject({
    state: "waiting",
    note: expect.stringContaining("does not end with one of the outcomes"),
  });
  await decide("referee", { outcome: "REVISE" });
  await report("draft~2", "Second draft");
  expect((await report("referee~2", "OUTCOME: REVISE")).note).toContain("after round 2");
  await decide("referee", { outcome: "REVISE" });

  expect(await gate("referee~2")).toMatchObject({
    outcome: "REVISE",
    anotherRound: false,
    skipped: ["polish"],
  });
  expect(await gate("polish")).toMatchObject({ state: "skipped", note: expect.stringContaining("APPROVE") });
});

test("a report that could mean several instances is refused, and a hook's is kept", async () => {
  const { api, run, where, reachLoop, report, waiting } = await editor();
  await reachLoop();
  for (const [stage, why] of [
    ["draft", 'such as "draft~1"'],
    ["probe", 'such as "probe.1"'],
    ["plan~2", "is in no loop"],
    ["plan.2", "has no items"],
    ["probe.0", "must be a stage's id"],
  ])
    await expect(report(stage!, "Text")).rejects.toThrow(why);

  const hook = { platform: "codex", agent_type: "leads-draft", last_assistant_message: "A draft" } as const;
  await api.call(receiveHook, { ...where, ...hook });
  expect(await waiting()).toMatchObject([{ stage: "draft", run: null }]);
  expect((await api.call(getRun, { run })).stages[2]).toMatchObject({ id: "draft", waitingFor: "reply" });
});

test("the commands name one of a task's runs, and print its items", async () => {
  const { run, start, where, file } = await editor();
  await start();
  vi.stubEnv("SWARMBOARD_URL", await serveApi());
  vi.stubEnv("SWARMBOARD_TOKEN", ADMIN_TOKEN);
  const written = vi.spyOn(process.stdout, "write").mockReturnValue(true);
  const folder = folderWith({ "plan.md": PLAN, "reply.md": "On C#", "item.txt": "C#\n" });
  const at = (name: string) => path.join(folder, name);

  await submit(at("reply.md"), { ...where, run, stage: "probe.1", itemFile: at("item.txt") });
  await submit(at("plan.md"), { ...where, run, stage: "plan" });
  await wait({ ...where, run, stage: "probe", timeout: "0" });
  const printed = written.mock.calls.join("");
  written.mockRestore();
  expect(JSON.parse(printed.split("items:\n")[1]!)).toEqual([{ stage: "probe.1", item: "C++" }]);
  expect(await file("1_plan.md")).toBe(PLAN);
});

test("a coordinator at its own gate is not sent to a colleague's run that waits for the same stage", async () => {
  const { where } = await editor();
  const ada = await addPerson("Ada", "editor");
  const swarmSource = stringifySwarm(leadsSwarm({}, { plan: { gate: "human" } }));
  const { id: run } = await ada.call(startRun, { ...where, swarmSource, model: "editor" });
  expect(await ada.call(reportStage, { ...where, stage: "plan", text: PLAN })).toMatchObject({ run });
  expect(await ada.call(awaitGate, { ...where, stage: "plan", seconds: 0 })).toMatchObject({
    run,
    state: "waiting",
  });
});

test("a report that fits several runs is not attached to yet another", async () => {
  const { api, start, where, report, waiting } = await editor();
  await start();
  expect((await report("plan", PLAN)).state).toBe("unmatched");
  const [kept] = await waiting();
  await expect(api.call(attachReport, { ...where, report: kept.id })).rejects.toThrow("several open runs");
  expect(await waiting()).toHaveLength(1);
});

test("the reports that a run holds leave room for one that matches no run", async () => {
  const { run, report } = await editor();
  await report("probe.1", "On Go", { item: "Go" });
  const held = await db().outsideReport.findFirstOrThrow({ where: { runId: run }, omit: { id: true } });
  await db().outsideReport.createMany({ data: Array(200).fill(held) });
  expect((await report("plan", PLAN, { task: "T-9" })).state).toBe("unmatched");
});
