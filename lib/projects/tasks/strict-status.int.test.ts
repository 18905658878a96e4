import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { deleteFile, getFile, listFiles, saveFile } from "@/lib/projects/documents/contracts";
import { as } from "@/lib/testing/api";
import { useDatabase } from "@/lib/testing/database";
import { addPerson } from "@/lib/testing/people";
import { projectWith, SAMPLE } from "@/lib/testing/sample-project";
import {
  STRICT_FOLDER,
  STRICT_HL,
  STRICT_KEY,
  STRICT_SAMPLE,
  STRICT_STATUS,
} from "@/lib/testing/strict-project";
import { createTask, getTask, getTaskLayout, listTasks, updateTask } from "./contracts";

useDatabase();

const withStatus = (lines) => ({
  ...STRICT_SAMPLE,
  [STRICT_STATUS]: STRICT_SAMPLE[STRICT_STATUS].replace("lifecycle: KNW", lines),
});

async function open(files: Record<string, string> = STRICT_SAMPLE, actor = {}) {
  const project = await projectWith(files);
  const call = (contract, input = {}) => as(actor)(contract, { project, ...input });
  const text = async (path) => (await call(getFile, { path })).text;
  const fields = async (path) => parse((await text(path)).split(/^---$/m)[1], { version: "1.1" });
  return {
    call,
    text,
    fields,
    move: (input) => call(updateTask, { task: STRICT_KEY, ...input }),
    async events(kind, folder = STRICT_FOLDER) {
      const { items } = await call(listFiles, { prefix: `${folder}/journal/` });
      return Promise.all(items.filter(({ path }) => path.includes(kind)).map(({ path }) => fields(path)));
    },
  };
}

describe("a new task", () => {
  test("follows the project's keys, folders and template, and is granted no authority", async () => {
    const template =
      '---\nid: KEY\ngoal: "why"\nactivation: owner-only\n---\n\nOur fixed sentence.\n\n<!-- Help -->\n';
    const { call, text, fields, events } = await open({
      ...STRICT_SAMPLE,
      ".tfw/templates/status.md": template,
    });
    const parent = `workspace/${new Date().getUTCFullYear()}`;
    expect(await call(getTaskLayout)).toMatchObject({ keyStyle: "stamped", parent, strict: true });
    const { key } = await call(createTask, {
      title: "No",
      goal: "Why: tolls",
      abbreviation: "toll",
      owner: "mira",
    });
    const [, stamp] = /^LAB_(\d{8}-\d{6})_TOLL$/.exec(key) ?? [];
    expect(await fields(`${parent}/${key}/status.md`)).toEqual({
      id: key,
      title: "No",
      goal: "Why: tolls",
      value: "unrecorded",
      lifecycle: "HL_DRAFT",
      owner: "mira",
      authority: `HL-${key}.md`,
      created: stamp,
      updated: stamp,
    });
    expect(await text(`${parent}/${key}/status.md`)).toMatch(/---\n\nOur fixed sentence.\n$/);
    expect(await events("created", `${parent}/${key}`)).toMatchObject([{ on_behalf_of: "mira" }]);
    expect(await call(getTask, { task: key })).toMatchObject({ title: "No", warnings: [] });
  });

  test("has a key of its own when two of one title are made at once", async () => {
    const { call } = await open({ "tasks/2025/20250101__first/HL.md": "# HL" });
    const made = await Promise.all([1, 2].map(() => call(createTask, { title: "Tolls" })));
    expect(made.map(({ key }) => key.slice(8)).sort()).toEqual(["__tolls", "__tolls2"]);
  });
});

describe("closing a task", () => {
  test("takes an outcome, keeps the other keys, and is final", async () => {
    const { move, fields, events } = await open();
    const before = await fields(STRICT_STATUS);
    await expect(move({ status: "DONE", requireOutcome: true })).rejects.toMatchObject({
      details: { needsOutcome: true },
    });
    const close = () => move({ status: "DONE", outcome: "Shipped: all cities" });
    await close().then(close);
    expect(await fields(STRICT_STATUS)).toEqual({
      ...before,
      lifecycle: "DONE",
      outcome: "Shipped: all cities",
      updated: expect.stringMatching(/^\d{8}-\d{6}$/),
    });
    expect(await events("transition")).toMatchObject([{ from: "KNW", to: "DONE", on_behalf_of: "mira" }]);
    await expect(move({ status: "DONE", outcome: "Another's words" })).rejects.toThrow("Shipped: all cities");
    await expect(move({ status: "RF" })).rejects.toThrow("final");
  });

  test("from a script that gives no outcome says so", async () => {
    const { move, fields } = await open(withStatus("lifecycle: RES"));
    await move({ status: "REJECTED" });
    expect(await fields(STRICT_STATUS)).toMatchObject({ lifecycle: "REJECTED", outcome: "unrecorded" });
  });

  test("can be undone in the older layouts", async () => {
    const { call, text } = await open(SAMPLE);
    for (const status of ["DONE", "TODO"])
      await call(updateTask, { task: "AB-2", status, requireOutcome: true });
    expect(await text("README.md")).toBe(SAMPLE["README.md"]);
  });
});

test("a move drops the keys of the status that it leaves, and goes only to a declared one", async () => {
  const { move, fields, events } = await open(
    withStatus('lifecycle: UNDECLARED\nlifecycle_verbatim: "on ice"\noutcome: >\n  left\n  over'),
  );
  await expect(move({ status: "PARKED" })).rejects.toThrow("does not declare");
  await expect(move({ status: "TODO", outcome: "Early" })).rejects.toThrow("only a move to DONE");
  await move({ status: "PHASES" });
  expect(Object.keys(await fields(STRICT_STATUS)).join(" ")).toBe(
    "id title goal value lifecycle owner authority activation created updated",
  );
  expect(await events("transition")).toMatchObject([{ from: "UNDECLARED", to: "PHASES" }]);
});

test("a task without a status.md gets a whole one, which keeps a status of its own as written", async () => {
  const { move, fields, events } = await open({ [STRICT_HL]: "# HL\n\n> **Status**: Approved\n" });
  await move({ owner: "mira" });
  expect(await fields(STRICT_STATUS)).toMatchObject({
    goal: "unrecorded",
    lifecycle: "UNDECLARED",
    lifecycle_verbatim: "Approved",
    created: "unrecorded",
  });
  expect(await events("ownership_changed")).toHaveLength(1);
});

test("people are named by their handles in team/, which gains whoever it lacks", async () => {
  const files = { ...STRICT_SAMPLE, "team/io.md": "---\nhandle: io\nname: Ines\ntype: human\n---\n" };
  const ines = await open(files, (await addPerson("Ines", "editor")).actor);
  await ines.move({ status: "BLOCKED", owner: "Ines" });
  expect(await ines.fields(STRICT_STATUS)).toMatchObject({ owner: "io" });
  const [event] = await ines.events("transition");
  expect(Object.keys(event).join(" ")).toBe("time kind on_behalf_of via from to refs summary");
  expect(event.on_behalf_of).toBe("io");

  const omar = await open(files, (await addPerson("Omar", "editor")).actor);
  await omar.move({ status: "BLOCKED" });
  expect(await omar.events("transition")).toMatchObject([
    { on_behalf_of: "omar", summary: expect.stringContaining("team/omar.md") },
  ]);
  expect(await omar.fields("team/omar.md")).toMatchObject({ handle: "omar", name: "Omar", type: "human" });
});

test("COMPLETE is DONE for as long as the project does not declare it", async () => {
  const { call } = await open(withStatus("lifecycle: COMPLETE"));
  const statuses = async () => [
    (await call(getTask, { task: STRICT_KEY })).status,
    (await call(listTasks)).items[0].status,
  ];
  const path = ".tfw/project_config.yaml";
  expect(await statuses()).toEqual(["DONE", "DONE"]);
  await call(saveFile, { path, text: "statuses: [TODO, COMPLETE, DONE]", baseRevision: 0 });
  expect(await statuses()).toEqual(["COMPLETE", "COMPLETE"]);
  await call(deleteFile, { path });
  expect(await statuses()).toEqual(["DONE", "DONE"]);
});

test("a move from a word that only stands for DONE makes status.md valid", async () => {
  const { move, fields, events } = await open(withStatus("lifecycle: COMPLETE"));
  await move({ status: "DONE", outcome: "Shipped" });
  expect(await fields(STRICT_STATUS)).toMatchObject({ lifecycle: "DONE", outcome: "Shipped" });
  expect(await events("transition")).toMatchObject([{ from: "UNDECLARED", to: "DONE" }]);
});
