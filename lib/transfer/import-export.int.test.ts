import fs from "node:fs";
import path from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { saveSwarm } from "@/lib/swarms/contracts";
import { archiveTask, createTask, getReport, getTask, listVerdicts } from "@/lib/projects/tasks/contracts";
import { restClient } from "@/lib/testing/api";
import { useDatabase } from "@/lib/testing/database";
import { filesIn, folderWith } from "@/lib/testing/folders";
import { FOLDER, HL, importInto, projectWith, RES, SAMPLE, textOf } from "@/lib/testing/sample-project";
import { deleteFile, listRevisions, saveFile } from "@/lib/projects/documents/contracts";
import { exportProject, importFiles } from "./contracts";
import { exportToFolder } from "./disk/export-to-folder";
import { readZip } from "./import/read-zip";
import { uploadFiles } from "./import/upload";

useDatabase();
const client = restClient();

async function exported(project) {
  const out = folderWith();
  await exportToFolder(client, { project, out });
  return filesIn(out);
}

describe("import", () => {
  test("then export is the identity, whatever the bytes", async () => {
    const name = fc.constantFrom(
      "HL-AB-1",
      "RES",
      "status",
      "заметки",
      "a b",
      "100%_'\"",
      "__proto__",
      "2_gather",
    );
    const folder = fc.constantFrom(
      "",
      ".tfw/",
      `${FOLDER}/`,
      `${FOLDER}/research/iter2/`,
      "tasks/Ж-3__тест/",
    );
    const file = fc
      .tuple(folder, name, fc.constantFrom(".md", ".yaml", ".txt"))
      .map((parts) => parts.join(""));
    const content = fc.oneof(
      fc.uint8Array({ maxLength: 200 }),
      fc
        .tuple(
          fc.constantFrom(SAMPLE[HL], SAMPLE[RES]),
          fc.nat(200),
          fc.string({ unit: "binary" }),
          fc.constantFrom("utf8", "utf16le"),
        )
        .map(([text, at, noise, encoding]) =>
          Buffer.from(`\ufeff${text.slice(0, at)}\0${noise}${text.slice(at)}`, encoding),
        ),
    );
    await fc.assert(
      fc.asyncProperty(fc.dictionary(file, content, { minKeys: 1, maxKeys: 12 }), async (files) => {
        const expected = Object.fromEntries(
          Object.entries(files).map(([key, bytes]) => [key, Buffer.from(bytes)]),
        );
        expect(await exported(await projectWith(files))).toEqual(expected);
      }),
      { seed: 45, numRuns: 12 },
    );
  });

  test("again changes nothing", async () => {
    const project = await projectWith();
    const ledger = await client.call(listVerdicts, { project, task: "AB-1" });
    expect(await importInto(project, SAMPLE)).toMatchObject({ added: 0, updated: 0, unchanged: 3, tasks: 2 });
    expect(await client.call(listVerdicts, { project, task: "AB-1" })).toEqual(ledger);
  });

  test("again gives the same warnings, and one file of broken YAML hides no task", async () => {
    const files = { ...SAMPLE, [`${FOLDER}/status.md`]: "---\ntitle: [unclosed\n---\n" };
    const project = await projectWith({});
    const { warnings, tasks } = await importInto(project, files);
    expect([tasks, warnings[0].file]).toEqual([2, `${FOLDER}/status.md`]);
    expect((await client.call(getTask, { project, task: "AB-1" })).hypotheses).not.toEqual([]);
    expect(await importInto(project, files)).toMatchObject({ unchanged: 4, warnings });
    expect(await client.call(createTask, { project, title: "Next" })).toEqual({ key: "AB-3" });
  });

  test("takes changed files, but keeps and reports what was edited or deleted on the board", async () => {
    const project = await projectWith();
    await client.call(saveFile, { project, path: HL, text: `${SAMPLE[HL]}\nOurs\n`, baseRevision: 1 });
    await client.call(deleteFile, { project, path: "README.md" });
    const summary = await importInto(project, { ...SAMPLE, [HL]: "Theirs", [RES]: `${SAMPLE[RES]}\nMore\n` });
    expect(summary.updated).toBe(1);
    expect(summary.kept).toMatchObject([
      { path: "README.md", reason: "it was deleted on the board" },
      { path: HL, reason: "it was changed both on the board and in this copy" },
    ]);
    expect(await textOf(project, HL)).toContain("Ours");
  });

  test("of an old copy keeps an edit, even after the edit itself was imported", async () => {
    const project = await projectWith();
    const text = `${SAMPLE[HL]}\nOurs\n`;
    await client.call(saveFile, { project, path: HL, text, baseRevision: 1 });
    await importInto(project, await exported(project));
    expect((await importInto(project, SAMPLE)).kept).toMatchObject([
      { path: HL, reason: "it was edited on the board" },
    ]);
    expect(await importInto(project, { [HL]: `${text}Built on it\n` })).toMatchObject({ updated: 1 });
  });

  test("follows a task into another folder, with its history", async () => {
    const project = await projectWith();
    const moved = (file) => file.replace("tasks/", "tasks/done/");
    const summary = await importInto(project, {
      [moved(HL)]: `${SAMPLE[HL]}\nDone\n`,
      [moved(RES)]: SAMPLE[RES],
    });
    expect(summary).toMatchObject({
      added: 0,
      updated: 1,
      moved: [{ task: "AB-1", from: FOLDER, to: moved(FOLDER) }],
    });
    expect((await client.call(listRevisions, { project, path: moved(HL) })).items).toHaveLength(2);
    expect((await client.call(getTask, { project, task: "AB-1" })).documents).toHaveLength(2);
  });

  test("skips each bad file by name and takes the rest", async () => {
    const project = await projectWith({});
    const bad = ["../out.md", "/etc/x.md", "a\\b.md", ".git/x.md", ".env.yaml", "main.py"];
    const files = [...bad, "good.md"].map((name) => ({ path: name, content: btoa("text") }));
    const summary = await client.call(importFiles, {
      project,
      files: [...files, { path: "odd.md", content: "?? ##" }],
    });
    expect(summary.added).toBe(1);
    expect(summary.skipped.map((file) => file.path)).toEqual([...bad, "odd.md"]);
  });
});

describe("export", () => {
  test("overwrites a differing file only when forced, and never through a link", async () => {
    const project = await projectWith();
    const [out, elsewhere] = [folderWith({ "README.md": "Mine" }), folderWith()];
    fs.symlinkSync(elsewhere, path.join(out, "tasks"));
    const first = await exportToFolder(client, { project, out });
    expect(first).toMatchObject({ written: 0, kept: ["README.md"] });
    expect(fs.readFileSync(path.join(out, "README.md"), "utf8")).toBe("Mine");

    const forced = await exportToFolder(client, { project, out, force: true });
    expect(forced.overwritten).toEqual(["README.md"]);
    expect(forced.failed.map(({ reason }) => reason)).toEqual(["tasks is a link", "tasks is a link"]);
    expect(filesIn(elsewhere)).toEqual({});
  });

  test("holds a swarm that was designed on the board", async () => {
    const project = await projectWith({});
    const text =
      "version: 1\nname: audit\nstages:\n  - { id: look, mindset: { name: A, text: B }, instructions: C }\n";
    await client.call(saveSwarm, { project, swarm: "audit", source: text, baseVersion: 0 });
    expect(await exported(project)).toEqual({ ".tfw/swarms/audit.yaml": Buffer.from(text) });
  });

  const isArchived = async (project, task) =>
    Boolean((await client.call(getTask, { project, task })).archivedAt);

  test("carries which tasks are archived, as a folder and as a zip, and changes no file for it", async () => {
    const project = await projectWith();
    const before = await exported(project);
    await client.call(archiveTask, { project, task: "AB-1", archived: true });
    const files = await exported(project);
    expect(files).toEqual({ ...before, ".tfw/archived-tasks.yaml": expect.anything() });

    const [fromFolder, fromZip] = [await projectWith(files), await projectWith({})];
    const zip = await (await client.download(exportProject, { project })).blob();
    expect(await uploadFiles(client, fromZip, await readZip(zip, "a.zip"))).toMatchObject({
      archived: ["AB-1"],
    });
    for (const copy of [fromFolder, fromZip]) {
      expect([await isArchived(copy, "AB-1"), await isArchived(copy, "AB-2")]).toEqual([true, false]);
      expect(await exported(copy)).toEqual(files);
    }
  });

  test("from before a task was restored does not archive it again, and the next one says so", async () => {
    const [project, out] = [await projectWith(), folderWith()];
    await client.call(archiveTask, { project, task: "AB-1", archived: true });
    await exportToFolder(client, { project, out });
    await client.call(archiveTask, { project, task: "AB-1", archived: false });
    expect(await importInto(project, filesIn(out))).toMatchObject({ archived: [], added: 0, skipped: [] });
    expect(await exportToFolder(client, { project, out })).toMatchObject({ kept: [], archivedTasks: 0 });
    expect(await isArchived(await projectWith(filesIn(out)), "AB-1")).toBe(false);
  });

  test("with a damaged list of archived tasks still imports, and names the list", async () => {
    const summary = await importInto(await projectWith({}), { ...SAMPLE, ".tfw/archived-tasks.yaml": "[" });
    expect(summary).toMatchObject({ added: 3, skipped: [{ path: ".tfw/archived-tasks.yaml" }] });
  });

  test("says what it leaves behind", async () => {
    const project = await projectWith();
    await client.call(saveFile, { project, path: HL, text: "Edited", baseRevision: 1 });
    await client.call(deleteFile, { project, path: RES });
    const { leftBehind } = await exportToFolder(client, { project, out: folderWith() });
    expect(leftBehind).toEqual([
      "1 earlier revision",
      "1 deleted file",
      "the activity log",
      "who has access",
    ]);
  });

  test("as a zip imports into a project with the same files and report", async () => {
    const [project, copy] = [await projectWith(), await projectWith({})];
    const zip = await (await client.download(exportProject, { project })).blob();
    await uploadFiles(client, copy, await readZip(zip, "shop.zip"));
    expect(await exported(copy)).toEqual(await exported(project));
    expect(await client.call(getReport, { project: copy })).toEqual(
      await client.call(getReport, { project }),
    );
  });
});

describe("saving", () => {
  test("from a stale revision is a conflict, and of two at once one wins", async () => {
    const project = await projectWith();
    const save = (text) => client.call(saveFile, { project, path: HL, text, baseRevision: 1 });
    const results = await Promise.allSettled([save("One"), save("Two")]);
    expect(results.map(({ status }) => status).sort()).toEqual(["fulfilled", "rejected"]);
    await expect(save("Three")).rejects.toMatchObject({ code: "conflict", details: { revision: 2 } });
  });

  test("keeps the file's encoding and line ends", async () => {
    const windows = (text) => Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`, "utf16le");
    const project = await projectWith({ "notes.md": windows("Привет\n") });
    await client.call(saveFile, { project, path: "notes.md", text: "Привет\nмир\n", baseRevision: 1 });
    expect(await exported(project)).toEqual({ "notes.md": windows("Привет\nмир\n") });
  });
});
