import { describe, expect, test } from "vitest";
import { recordActivity } from "@/lib/accounts/record-activity";
import { SYSTEM } from "@/lib/core/actor";
import { db } from "@/lib/core/db/client";
import { hashOf } from "@/lib/projects/documents/hash";
import { moveTaskFolder } from "@/lib/projects/tasks/contracts";
import { as, restClient } from "@/lib/testing/api";
import { useDatabase } from "@/lib/testing/database";
import {
  FOLDER,
  HL,
  importInto,
  pathsIn,
  projectWith,
  RES,
  SAMPLE,
  textOf,
} from "@/lib/testing/sample-project";
import { writingsOfTask } from "@/lib/runs/tools/web/writings";
import { deleteFile, saveFile } from "@/lib/projects/documents/contracts";
import { importFiles, previewPaste, pushFiles } from "./contracts";

useDatabase();
const client = restClient();

const DONE = "tasks/done/AB-1__cache";
const inDone = (file) => file.replace(FOLDER, DONE);
const base64 = (text) => Buffer.from(text).toString("base64");
const importAs = (name, project, path, text, baseHash, folderId) =>
  as({ name })(importFiles, { project, folderId, files: [{ path, content: base64(text), baseHash }] });

const TESTING = SAMPLE[HL].replace("pages | open", "pages | testing");
const OTHER_EDIT = SAMPLE[HL].replace("tolerable | open", "tolerable | dropped");

describe("an import", () => {
  async function withSyncedEdit() {
    const project = await projectWith();
    const files = [{ path: HL, content: base64(TESTING), baseHash: hashOf(Buffer.from(SAMPLE[HL])) }];
    await client.call(pushFiles, { project, files });
    return project;
  }

  test("of a stale copy keeps a synced edit, also if the copy was edited", async () => {
    const project = await withSyncedEdit();
    expect(await importInto(project, SAMPLE)).toMatchObject({
      updated: 0,
      kept: [{ path: HL, conflict: false }],
    });
    expect(await importInto(project, { [HL]: OTHER_EDIT })).toMatchObject({
      updated: 0,
      kept: [{ conflict: true }],
    });
    expect(await textOf(project, HL)).toBe(TESTING);
  });

  test("takes a copy that holds the synced edit and more", async () => {
    const both = TESTING.replace("tolerable | open", "tolerable | dropped");
    expect(await importAs("Other", await withSyncedEdit(), HL, both)).toMatchObject({ updated: 1, kept: [] });
  });

  test("goes on from the importer's own last one, but not from a stale folder, theirs or another's", async () => {
    const project = await projectWith();
    expect((await importAs("Ann", project, HL, TESTING, undefined, "desk")).updated).toBe(1);
    for (const name of ["Ann", "Bob"])
      expect((await importAs(name, project, HL, OTHER_EDIT)).kept).toMatchObject([{ conflict: true }]);
    expect(
      (await importAs("Ann", project, HL, TESTING.replace("testing", "confirmed"), undefined, "desk"))
        .updated,
    ).toBe(1);
    expect((await importAs("Ann", project, HL, TESTING)).kept).toMatchObject([{ conflict: false }]);
  });

  test.each([
    ["another line", OTHER_EDIT],
    ["the same line", SAMPLE[HL].replace("pages | open", "pages | refuted")],
    ["a new line", `${TESTING}\nA note\n`],
  ])("with one token, from a stale folder that has changed %s, is a conflict", async (_, stale) => {
    const project = await projectWith();
    const newest = TESTING.replace("testing", "confirmed");
    for (const text of [TESTING, newest]) await importInto(project, { [HL]: text }, "desk");
    for (const folderId of ["laptop", undefined])
      expect((await importInto(project, { [HL]: stale }, folderId)).kept).toMatchObject([{ conflict: true }]);
    expect(await textOf(project, HL)).toBe(newest);
    expect((await importInto(project, { [HL]: `${newest}\nA note\n` }, "laptop")).updated).toBe(1);
  });

  test("from one folder may reword the line that it last added", async () => {
    const project = await projectWith();
    for (const note of ["A ntoe", "A note"])
      expect((await importInto(project, { [HL]: `${SAMPLE[HL]}\n${note}\n` }, "desk")).updated).toBe(1);
  });

  test("does not replace someone else's new file with another of that name", async () => {
    const project = await projectWith();
    await importAs("Ann", project, "notes.md", "# Notes\nAnn's\n");
    expect((await importAs("Bob", project, "notes.md", "# Notes\nBob's\n")).kept).toHaveLength(1);
  });

  test("replaces the version that it names, and no later one", async () => {
    const project = await withSyncedEdit();
    const [{ boardHash }] = (await importInto(project, SAMPLE)).kept;
    expect((await importAs("Bob", project, HL, OTHER_EDIT, boardHash)).updated).toBe(1);
    expect((await importAs("Ann", project, HL, SAMPLE[HL], boardHash)).kept).toHaveLength(1);
    expect(await textOf(project, HL)).toBe(OTHER_EDIT);
  });

  test("brings back no deleted file, from any version of it, unless asked", async () => {
    const project = await withSyncedEdit();
    await client.call(deleteFile, { project, path: HL });
    for (const text of [SAMPLE[HL], TESTING, OTHER_EDIT]) await importInto(project, { [HL]: text });
    expect(await pathsIn(project)).not.toContain(HL);
    expect((await importAs("Bob", project, HL, TESTING, null)).added).toBe(1);
  });

  test("leaves a moved task where it is, and puts the copy's changes there", async () => {
    const project = await projectWith();
    await client.call(deleteFile, { project, path: RES });
    await client.call(moveTaskFolder, { project, task: "AB-1", folder: DONE });
    expect(
      await importInto(project, { ...SAMPLE, [HL]: TESTING, [`${FOLDER}/notes.md`]: "New" }),
    ).toMatchObject({
      added: 1,
      updated: 1,
      moved: [],
      movedOnBoard: [{ task: "AB-1", from: FOLDER, to: DONE }],
      kept: [{ path: "README.md" }, { path: RES, reason: "it was deleted on the board" }],
    });
    expect(await pathsIn(project)).toEqual(["README.md", inDone(HL), `${DONE}/notes.md`]);
    expect(await textOf(project, inDone(HL))).toBe(TESTING);

    const twice = await importInto(project, { [HL]: OTHER_EDIT, [inDone(HL)]: TESTING });
    expect(twice).toMatchObject({ unchanged: 1, updated: 0, skipped: [{ path: HL }] });
  });

  test("does not undo a move made by the first release, which recorded no folders", async () => {
    const project = await projectWith({ [inDone(HL)]: SAMPLE[HL] });
    const { id } = await db().task.findFirstOrThrow({ where: { project: { slug: project } } });
    await recordActivity(SYSTEM, { type: "task.relocated", summary: "moved", taskId: id });
    expect(await importInto(project, { [HL]: SAMPLE[HL] })).toMatchObject({ unchanged: 1, moved: [] });
    expect(await pathsIn(project)).toEqual([inDone(HL)]);
  });
});

test("a second tab cannot delete an edit that it has not seen", async () => {
  const project = await projectWith();
  await client.call(saveFile, { project, path: HL, text: TESTING, baseRevision: 1 });
  const remove = (baseRevision) => client.call(deleteFile, { project, path: HL, baseRevision });
  await expect(remove(1)).rejects.toMatchObject({ code: "conflict", details: { revision: 2 } });
  expect(await pathsIn(project)).toContain(HL);
  await remove(2);
  expect(await pathsIn(project)).not.toContain(HL);
});

describe("a paste", () => {
  const NEW = SAMPLE[RES].replace("A week", "A year");
  const iteration = (number, file = "RES.md") => `${FOLDER}/research/iter${number}/${file}`;

  test.each([
    ["two finished iterations", { [iteration(2)]: "# RES\n" }, 3],
    ["an iteration under way", { [iteration(2, "1_briefing.md")]: "# Briefing\n" }, 2],
  ])("that names no iteration goes to the next, after %s", async (_, files, number) => {
    const project = await projectWith({ ...SAMPLE, ...files });
    expect(await client.call(previewPaste, { project, text: NEW })).toMatchObject({
      iteration: number,
      path: iteration(number),
      baseRevision: 0,
      existing: null,
    });
    const gather = await client.call(previewPaste, { project, text: "# Gather\n", task: "AB-1" });
    expect(gather.path).toBe(iteration(number, "2_gather.md"));
  });

  test("of the same text again opens no iteration, and an older text cannot be saved over a newer", async () => {
    const project = await projectWith();
    const preview = () => client.call(previewPaste, { project, text: SAMPLE[RES] });
    expect(await preview()).toMatchObject({ path: RES, existing: { standing: "same" } });
    await client.call(saveFile, { project, path: RES, text: NEW, baseRevision: 1 });
    const { path, baseRevision, existing } = await preview();
    expect(existing).toMatchObject({ standing: "older", revision: 2 });
    const saving = client.call(saveFile, { project, path, text: SAMPLE[RES], baseRevision });
    await expect(saving).rejects.toMatchObject({ code: "conflict" });
  });

  test("that replaces a RES is a model's writing, and an edit after it a person's", async () => {
    const project = await projectWith();
    await client.call(saveFile, { project, path: RES, text: "Pasted", baseRevision: 1, pasted: true });
    await client.call(saveFile, { project, path: RES, text: "Typed", baseRevision: 2 });
    const { id } = await db().task.findFirstOrThrow({ where: { project: { slug: project }, key: "AB-1" } });
    const writers = {};
    for await (const { text, by } of writingsOfTask(id)) writers[text] = by;
    expect(writers).toMatchObject({ Pasted: "model", Typed: "person" });
  });

  test("into a finished iteration names the revision that it would replace", async () => {
    expect(
      await client.call(previewPaste, { project: await projectWith(), text: NEW, iteration: 1 }),
    ).toMatchObject({
      baseRevision: 1,
      existing: { standing: "conflict", revision: 1, authorName: "Admin token" },
    });
  });
});
