import path from "node:path";
import { afterEach, beforeAll, expect, test, vi } from "vitest";
import { submit, wait } from "@/lib/cli/editor/report";
import { db } from "@/lib/core/db/client";
import { listInbox } from "@/lib/team/contracts";
import { createToken } from "@/lib/accounts/contracts";
import { cancelRun, decideGate, getAttempt, getRun, startRun } from "@/lib/runs/contracts";
import { restClient } from "@/lib/testing/api";
import { useDatabase, useWorker } from "@/lib/testing/database";
import { folderWith } from "@/lib/testing/folders";
import { addPerson } from "@/lib/testing/people";
import { projectWithTask } from "@/lib/testing/runs";
import { serveApi } from "@/lib/testing/serve-api";
import { TASK_FOLDER } from "@/lib/testing/small-swarm";
import { attachReport, awaitGate, discardReport, listReports, receiveHook, reportStage } from "./contracts";

useDatabase();
useWorker();
afterEach(() => void vi.unstubAllEnvs());

let ada: Awaited<ReturnType<typeof addPerson>>;
let token: string;

beforeAll(async () => {
  ada = await addPerson("Ada", "editor");
  ({ token } = await ada.call(createToken, { name: "Editor", scope: "report" }));
});

/** A project, and Ada's editor with her report token. */
async function editor() {
  const board = await projectWithTask();
  const project = board.slug;
  const api = restClient(token);
  const where = { project, swarm: "research", task: "T-1" };
  return {
    board,
    project,
    api,
    start: async () => (await ada.call(startRun, { ...where, model: "editor" })).id,
    report: (stage: string, text: string, context?: string[]) =>
      api.call(reportStage, { ...where, stage, text, context }),
    gate: (stage: string, more = {}) => api.call(awaitGate, { ...where, stage, seconds: 0, ...more }),
    hook: (stage: string, text: string | null) =>
      api.call(receiveHook, {
        ...where,
        platform: "codex",
        agent_type: `research-${stage}`,
        last_assistant_message: text,
      }),
    waiting: async () => (await api.call(listReports, { project })).items,
    inbox: async () => (await ada.call(listInbox, {})).items.filter((item) => item.project?.slug === project),
  };
}

const approve = (run: string, stage: string, note = "") =>
  ada.call(decideGate, { run, stage, decision: "approve", note });

test("an editor reports, waits on the board's gate, revises and gets the approved file", async () => {
  const { start, report, gate, api, board } = await editor();
  const run = await start();
  expect(await gate("briefing")).toMatchObject({ state: "unreported", run });
  expect(await report("briefing", "First plan")).toMatchObject({ state: "waiting", run });
  await expect(api.call(decideGate, { run, stage: "briefing", decision: "approve" })).rejects.toMatchObject({
    code: "forbidden",
  });

  const decided = gate("briefing", { seconds: 50 });
  await ada.call(decideGate, { run, stage: "briefing", decision: "revise", note: "Narrow it to H1" });
  expect(await decided).toMatchObject({ state: "revise", note: expect.stringContaining("Narrow it to H1") });

  await report("briefing", "Second plan");
  await approve(run, "briefing", "Go on");
  const { state, text } = await gate("briefing");
  expect([state, text]).toEqual(["approved", expect.stringMatching(/Second plan[^]*Go on/)]);
  expect(await board.read(`${TASK_FOLDER}/research/iter1/1_briefing.md`)).toBe(text);
});

test("context is reported or unknown, and a local path keeps only its name", async () => {
  const { start, report, api } = await editor();
  const run = await start();
  await report("briefing", "Plan", ["./AGENTS.md", "src/prices.ts", "/home/ada/notes.txt"]);
  const { context } = await api.call(getAttempt, { run, stage: "briefing" });
  const labels = (state: string) =>
    context.filter((entry) => entry.state === state).map(({ label }) => label);
  expect(labels("reported")).toEqual(["AGENTS.md", "src/prices.ts", "notes.txt"]);
  expect(labels("unknown")).toContain(`${TASK_FOLDER}/HL-T-1__cache.md`);
  expect(labels("sent")).toEqual([]);
});

test("the same output twice is one attempt, and other text at the gate is a new one", async () => {
  const { start, report } = await editor();
  const run = await start();
  const attempts = async () => (await ada.call(getRun, { run })).stages[0]?.attempt;
  await Promise.all([report("briefing", "Plan"), report("briefing", "Plan\r\n")]);
  expect(await attempts()).toBe(1);
  await report("briefing", "Better plan");
  expect(await attempts()).toBe(2);
});

test("a hook that is ahead of the board is held until the run gets there", async () => {
  const { start, report, hook, gate, waiting, api } = await editor();
  const run = await start();
  expect(await hook("gather", "Findings")).toEqual({});
  await hook("extract", null);
  expect(await waiting()).toMatchObject([{ stage: "gather", run }]);
  expect((await gate("gather")).state).toBe("waiting");

  await report("briefing", "Plan");
  await approve(run, "briefing");
  expect((await api.call(getAttempt, { run, stage: "gather" })).output).toBe("Findings");
  expect(await waiting()).toEqual([]);
});

test("a hook does not fill a colleague's run, and no report fills a model's or a finished one", async () => {
  const { board, hook, report, gate, waiting } = await editor();
  const run = await board.start({ model: "editor" });
  await hook("gather", "From another task");
  expect(await waiting()).toMatchObject([{ run: null }]);

  await report("briefing", "Plan");
  await approve(run, "briefing");
  await ada.call(cancelRun, { run });
  expect((await gate("briefing")).state).toBe("unmatched");
  expect((await gate("briefing", { run })).state).toBe("approved");

  await board.start({ model: "hand" });
  expect((await report("gather", "Findings")).state).toBe("unmatched");
});

test("a report without a run is kept in the inbox until it is attached or discarded", async () => {
  const { project, report, hook, waiting, inbox } = await editor();
  await report("briefing", "Plan");
  await report("briefing", "Plan");
  await hook("gather", "Stray");
  await expect.poll(inbox).toHaveLength(2);
  const [stray, plan] = await waiting();

  await expect(ada.call(attachReport, { project, report: plan!.id, task: "T-9" })).rejects.toThrow(
    'no task "T-9"',
  );
  const { run } = await ada.call(attachReport, { project, report: plan!.id, task: "t-1" });
  await ada.call(discardReport, { project, report: stray!.id });
  expect((await ada.call(getRun, { run })).stages[0]).toMatchObject({ id: "briefing", waitingFor: "gate" });
  expect(await waiting()).toEqual([]);
  expect((await inbox()).filter(({ type }) => type === "report.unmatched")).toEqual([]);
});

test("attaching a stage that the swarm lacks keeps the report and starts no run", async () => {
  const { project, board, report, waiting } = await editor();
  await report("ponder", "Thoughts");
  const [kept] = await waiting();
  await expect(ada.call(attachReport, { project, report: kept!.id, task: "T-1" })).rejects.toThrow(
    'no stage "ponder"',
  );
  expect(await waiting()).toEqual([kept]);
  expect(await db().run.count({ where: { projectId: board.id } })).toBe(0);
});

test("the commands submit a file however it was saved, and wait for the gate", async () => {
  const { project, start } = await editor();
  const run = await start();
  vi.stubEnv("SWARMBOARD_URL", await serveApi());
  vi.stubEnv("SWARMBOARD_TOKEN", token);
  const written = vi.spyOn(process.stdout, "write").mockReturnValue(true);
  const stage = { project, swarm: "research", task: "T-1", stage: "briefing" };

  await submit(path.join(folderWith({ "plan.md": Buffer.from("\uFEFFПлан", "utf16le") }), "plan.md"), stage);
  await Promise.all([wait({ ...stage, timeout: "50" }), approve(run, "briefing")]);
  const printed = written.mock.calls.join("");
  written.mockRestore();
  expect(printed).toMatch(/^state: waiting\n[^]*state: approved\n[^]*text:\nПлан/);
});
