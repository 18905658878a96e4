import { describe, expect, test } from "vitest";
import { db } from "@/lib/core/db/client";
import { deleteFile, listFiles, saveFile } from "@/lib/projects/documents/contracts";
import { addHypothesis } from "@/lib/research/hypotheses/contracts";
import { deleteProject } from "../contracts";
import { restClient } from "@/lib/testing/api";
import { useDatabase } from "@/lib/testing/database";
import { FOLDER, HL, projectWith, RES, SAMPLE, textOf } from "@/lib/testing/sample-project";
import {
  archiveTask,
  createTask,
  getTask,
  getTaskFilters,
  listTasks,
  listVerdicts,
  updateTask,
} from "./contracts";

useDatabase();
const client = restClient();

describe("a new task", () => {
  test("reads back as it was typed, in a project that had nothing", async () => {
    const project = await projectWith({});
    const title = "Кэш | *not* <b>bold</b>: #1";
    const hypotheses = ["A | B is *faster*", "It costs < $5"];
    const { key } = await client.call(createTask, { project, title, hypotheses, owner: "QA: night shift" });
    expect(await client.call(addHypothesis, { project, task: key, statement: "A third" })).toEqual({
      id: "H3",
    });
    const task = await client.call(getTask, { project, task: key });
    expect(task).toMatchObject({ title, owner: "QA: night shift", warnings: [] });
    expect(task.hypotheses.map(({ statement }) => statement)).toEqual([...hypotheses, "A third"]);
  });

  test("takes the next key, even when two are made at once, and joins the Task Board", async () => {
    const project = await projectWith();
    const made = await Promise.all(
      ["One", "Two"].map((title) => client.call(createTask, { project, title })),
    );
    expect(made.map(({ key }) => key).sort()).toEqual(["AB-3", "AB-4"]);
    expect(await textOf(project, "README.md")).toContain("AB-4");
    await expect(client.call(createTask, { project, title: "Again", key: "ab-1" })).rejects.toMatchObject({
      code: "conflict",
    });
  });

  test("never takes the key of a task whose files are gone", async () => {
    const project = await projectWith({ [HL]: SAMPLE[HL] });
    await client.call(deleteFile, { project, path: HL });
    expect(await client.call(createTask, { project, title: "Next" })).toEqual({ key: "AB-2" });
  });

  test("gets its folder with the first hypothesis, if it was only a row", async () => {
    const project = await projectWith();
    await client.call(addHypothesis, { project, task: "AB-2", statement: "WebP halves them" });
    expect(await client.call(getTask, { project, task: "AB-2" })).toMatchObject({
      title: "Shrink the images",
      folder: "tasks/AB-2__shrink_the_images",
      hypotheses: [{ id: "H1" }],
    });
  });
});

describe("moving a task", () => {
  test("edits only its Task Board row where it has no status.md", async () => {
    const project = await projectWith();
    await client.call(updateTask, { project, task: "AB-2", status: "DONE" });
    expect(await textOf(project, "README.md")).toBe(SAMPLE["README.md"].replace("⬜ TODO", "✅ DONE"));
    const { items } = await client.call(listTasks, { project, status: ["DONE"] });
    expect(items.map(({ key }) => key)).toEqual(["AB-2"]);
  });

  test("edits status.md, the row and the journal of a task that has those", async () => {
    const status = "---\nid: AB-1\nsprint:   [7,8]  # ours\nlifecycle: RES\nowner: qa\n---\n\nKeep this.\n";
    const project = await projectWith({
      ...SAMPLE,
      [`${FOLDER}/status.md`]: status,
      [`${FOLDER}/journal/20260101-090000__created.md`]: "Created",
    });
    await client.call(updateTask, { project, task: "AB-1", status: "PARKED", owner: "ops" });
    expect(await textOf(project, `${FOLDER}/status.md`)).toBe(
      status.replace("RES", "PARKED").replace("qa", "ops"),
    );
    expect(await textOf(project, "README.md")).toBe(SAMPLE["README.md"].replace("🔬 RES", "PARKED"));
    expect((await client.call(listFiles, { project, prefix: `${FOLDER}/journal/` })).items).toHaveLength(2);
    const { statuses } = await client.call(getTaskFilters, { project });
    expect(statuses.at(-1)).toMatchObject({ id: "PARKED", count: 1, declared: false });
  });

  test("gives it a status.md where it has neither", async () => {
    const project = await projectWith({ [HL]: SAMPLE[HL] });
    await client.call(updateTask, { project, task: "AB-1", status: "DONE", owner: "ops" });
    expect(await client.call(getTask, { project, task: "AB-1" })).toMatchObject({
      status: "DONE",
      owner: "ops",
    });
  });
});

test("an archived task leaves the list until it is restored", async () => {
  const project = await projectWith();
  const keys = async (archived) =>
    (await client.call(listTasks, { project, archived })).items.map(({ key }) => key);
  await client.call(archiveTask, { project, task: "AB-1", archived: true });
  expect([await keys(false), await keys(true)]).toEqual([["AB-2"], ["AB-1"]]);
  await client.call(archiveTask, { project, task: "AB-1", archived: false });
  expect(await keys(false)).toEqual(["AB-2", "AB-1"]);
});

test("a task whose files are gone is archived until they are back", async () => {
  const project = await projectWith({ [HL]: SAMPLE[HL] });
  await client.call(deleteFile, { project, path: HL });
  expect((await client.call(listTasks, { project })).items).toEqual([]);
  await client.call(saveFile, { project, path: HL, text: SAMPLE[HL], baseRevision: 0 });
  expect((await client.call(listTasks, { project })).items).toMatchObject([{ key: "AB-1" }]);
});

describe("the ledger", () => {
  test("gains an entry when a row changes or goes, and for nothing else", async () => {
    const project = await projectWith();
    const versions = [
      `Preface\n\n${SAMPLE[RES]}`,
      SAMPLE[RES].replace("✅ Confirmed", "❌ Refuted"),
      "# RES\n",
    ];
    for (const [index, text] of versions.entries())
      await client.call(saveFile, { project, path: RES, text, baseRevision: index + 1 });
    const { items } = await client.call(listVerdicts, { project, task: "AB-1", hypothesis: "H1" });
    expect(
      items.filter(({ iteration }) => iteration === 1).map(({ action, status }) => `${action} ${status}`),
    ).toEqual(["recorded confirmed", "replaced refuted", "retracted refuted"]);
  });

  test("follows a phase's research when a stage file gives it another number", async () => {
    const project = await projectWith({
      [HL]: SAMPLE[HL],
      [`${FOLDER}/phase-a/research/RES.md`]: SAMPLE[RES],
    });
    const path = `${FOLDER}/research/iter1/1_briefing.md`;
    await client.call(saveFile, { project, path, text: "# Briefing", baseRevision: 0 });
    const { items } = await client.call(listVerdicts, { project, task: "AB-1", hypothesis: "H1" });
    expect(
      items.flatMap(({ action, iteration }) => (iteration ? `${action} ${iteration}` : [])).sort(),
    ).toEqual(["recorded 1", "recorded 2", "retracted 1"]);
  });

  test("cannot be rewritten, and goes only with its project", async () => {
    const project = await projectWith();
    const where = { task: { project: { slug: project } } };
    await expect(db().verdict.updateMany({ where, data: { status: "open" } })).rejects.toThrow("append-only");
    await expect(db().verdict.deleteMany({ where })).rejects.toThrow("append-only");
    const { taskId } = await db().verdict.findFirstOrThrow({ where });
    await client.call(deleteProject, { project });
    expect(await db().verdict.count({ where: { taskId } })).toBe(0);
  });
});
