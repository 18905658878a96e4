import { expect, test, vi } from "vitest";
import { SYSTEM } from "@/lib/core/actor";
import { db } from "@/lib/core/db/client";
import { query } from "@/lib/core/db/sql";
import { readDocuments } from "@/lib/projects/documents/read-documents";
import { writeDocuments } from "@/lib/projects/documents/write-documents";
import { getReport, getTask, listTasks, updateTask } from "@/lib/projects/tasks/contracts";
import { operations } from "@/lib/server/api/registry";
import { jobs } from "@/lib/server/jobs";
import { addSource } from "@/lib/sources/contracts";
import { useDatabase } from "@/lib/testing/database";
import { addPerson, inboxIn } from "@/lib/testing/people";
import { projectWith, textOf } from "@/lib/testing/sample-project";
import { article, serveSite } from "@/lib/testing/site";
import { readProject } from "@/lib/tfw/read-project";
import { recordDecision, setDecisionRefresh } from "./contracts";

useDatabase();

const RES = "tasks/T-1/research/iter1/RES.md";
const DECISION = "tasks/T-1/DECISION.md";
const res = (status, evidence = "measured") =>
  `# RES\n\n## Answer\n\nKeep the cache.\n\n## Hypotheses\n\n| # | Hypothesis | RES Status | Evidence |\n|-|-|-|-|\n| H1 | It helps | ${status} | ${evidence} |\n`;

/** Does the queued jobs, delayed or not, after these scheduled ones. */
async function work(...scheduled) {
  const run = (name, payload) =>
    jobs
      .find(({ job }) => job.name === name)
      .run(payload, { attempt: 1, signal: new AbortController().signal });
  for (const name of scheduled) await run(name, {});
  for (;;) {
    const queued = await query`
      DELETE FROM graphile_worker._private_jobs job USING graphile_worker._private_tasks task
      WHERE task.id = job.task_id RETURNING identifier, payload`;
    if (!queued.length) return;
    for (const { identifier, payload } of queued) await run(identifier, payload);
  }
}

let people = 0;

async function open(files = {}) {
  const slug = await projectWith({ [RES]: res("Confirmed"), ...files });
  const project = await db().project.findUniqueOrThrow({ where: { slug } });
  const ada = await addPerson(`Ada${++people}`, "editor");
  const call = (contract, input = {}) => ada.call(contract, { project: slug, task: "T-1", ...input });
  return {
    ...{ slug, project, ada, call },
    write: (path, content, origin = "sync") =>
      writeDocuments(project, [{ path, content }], { author: SYSTEM, origin }),
    headline: async () => (await ada.call(listTasks, { project: slug })).items[0].headline,
    async told(...scheduled) {
      await work(...scheduled);
      return (await inboxIn(slug, ada)).map(({ excerpt }) => excerpt);
    },
  };
}

const inDays = (days) => vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + days * 86_400_000 });
const dayIn = (days) => new Date(Date.now() + days * 86_400_000).toISOString().slice(0, 10);

test("a decision leads the list, reads the same from an export, and ends research early", async () => {
  const { slug, project, ada, call, headline } = await open();
  expect(await headline()).toMatchObject({ kind: "answer", text: "Keep the cache." });
  await call(recordDecision, { text: "We keep it.", revisitWhen: "when load doubles" });
  expect(await headline()).toMatchObject({ kind: "decision", text: "We keep it.", inDoubt: false });

  const { tasks } = await ada.call(getReport, { project: slug });
  expect(tasks[0].decision).toMatchObject({
    ...{ text: "We keep it.", by: ada.name, date: dayIn(0), revisit: "when load doubles" },
    restsOn: [{ id: "H1", status: "confirmed" }],
  });
  const [exported] = readProject(await readDocuments(project.id, {})).tasks;
  expect([exported.answer, exported.decision]).toEqual([tasks[0].answer, tasks[0].decision]);

  await call(updateTask, { status: "TS_DRAFT" });
  expect(await textOf(slug, "tasks/T-1/research/iterations.yaml")).toContain("DECISION.md");
});

test("a retry records once, and an unseen decision or verdict is a conflict", async () => {
  const { project, call, write } = await open();
  const first = { text: "We keep it." };
  expect([await call(recordDecision, first), await call(recordDecision, first)]).toEqual([
    { revision: 1 },
    { revision: 1 },
  ]);
  expect(await db().activity.count({ where: { projectId: project.id, type: "decision.recorded" } })).toBe(1);

  const refusal = await call(recordDecision, { text: "We drop it." }).catch((error) => error);
  expect(refusal).toMatchObject({ code: "conflict", message: expect.stringContaining("We keep it.") });
  const second = { text: "We drop it.", basedOn: refusal.details.basedOn };
  await write(RES, res("Refuted"));
  await expect(call(recordDecision, second)).rejects.toThrow("H1 refuted");
  await write(RES, res("Confirmed"));
  expect(await call(recordDecision, second)).toEqual({ revision: 2 });
  await expect(call(recordDecision, { ...second, revisitOn: "2020-01-01" })).rejects.toThrow("has passed");
});

test("no run and no MCP tool writes a decision", async () => {
  const { write } = await open();
  for (const path of [DECISION, "tasks/T-1/decision.md"])
    await expect(write(path, "We keep it.", "run")).rejects.toThrow("only people");
  const tools = operations.filter(({ contract }) => contract.mcp && contract.scope !== "read");
  expect(tools.filter(({ contract }) => /\/(decision|files?|import)\b/.test(contract.path))).toEqual([]);
});

test("its owner hears once of a reversed verdict and once of its date, until they decide again", async () => {
  const { call, write, told, headline } = await open();
  const revisitOn = dayIn(30);
  await call(recordDecision, { text: "We keep it.", revisitOn });
  await write(RES, res("Refined"));
  expect(await told("findDueDecisions")).toEqual([]);

  const reversed = "H1 was confirmed, and is now refuted.";
  await write(RES, res("Refuted"));
  expect(await told()).toEqual([reversed]);
  await write(RES, res("Refuted", "measured twice"));
  expect(await told()).toEqual([reversed]);
  expect(await headline()).toMatchObject({ inDoubt: true });

  inDays(30);
  await work("findDueDecisions");
  expect(await told("findDueDecisions")).toEqual([`Its date, ${revisitOn}, has come.`, reversed]);
  await call(recordDecision, { text: "We keep it.", basedOn: { revision: 1 } });
  expect(await headline()).toMatchObject({ inDoubt: false, revisitOn: null });
  expect(await told("findDueDecisions")).toHaveLength(2);
  vi.useRealTimers();
});

test("a hand-written decision rests on the verdicts that stood beside it", async () => {
  const { slug, ada, call, write, told } = await open();
  const text = `# Decision\n\nBy: ${ada.name}\n\nWe keep it.\n`;
  await write(DECISION, text);
  await call(setDecisionRefresh, { enabled: false });
  await write(RES, res("Refuted"));
  expect((await call(getTask)).decision).toMatchObject({ text: "We keep it.", refreshSources: false });
  expect(await told()).toEqual(["H1 was confirmed, and is now refuted."]);
  await call(setDecisionRefresh, { enabled: true });
  expect(await textOf(slug, DECISION)).toBe(text);
});

test("its web sources are fetched weekly unless that is off, and a lost passage is told", async () => {
  const pages = {
    "/gone": article("Old", "Soon gone."),
    "/test": article("Load test", "Latency fell by 48%."),
  };
  const site = await serveSite(pages);
  const { project, call, write, told } = await open();
  for (const path of Object.keys(pages)) await call(addSource, { url: `${site.url}${path}` });
  await write(RES, res("Confirmed", '[S2: "Latency fell by 48%"]'));
  await call(recordDecision, { text: "We keep it." });
  Object.assign(pages, { "/gone": 404, "/test": article("Load test", "Latency fell by 4%.") });
  expect(await told("findDueRefreshes")).toEqual([]);

  await call(setDecisionRefresh, { enabled: false });
  inDays(8);
  expect(await told("findDueRefreshes")).toEqual([]);
  await call(setDecisionRefresh, { enabled: true });
  await work("findDueRefreshes");
  expect(await told("findDueRefreshes")).toEqual(["H1 quotes a passage that has gone from its source."]);
  expect(await db().activity.count({ where: { projectId: project.id, type: "source.refresh_failed" } })).toBe(
    1,
  );
  vi.useRealTimers();
});
