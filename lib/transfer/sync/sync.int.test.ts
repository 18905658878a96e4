import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { deleteFile, listFiles, listRevisions } from "@/lib/projects/documents/contracts";
import { getProject } from "@/lib/projects/contracts";
import { moveTaskFolder } from "@/lib/projects/tasks/contracts";
import { restClient } from "@/lib/testing/api";
import { checkout, outcomes } from "@/lib/testing/checkout";
import { useDatabase } from "@/lib/testing/database";
import { writeFiles } from "@/lib/testing/folders";
import { FOLDER, HL, projectWith, RES, SAMPLE } from "@/lib/testing/sample-project";
import { watch } from "./watch";

useDatabase();
const client = restClient();

test("changes go both ways, and then there is nothing to do", async () => {
  const { root, sync, local, board, editOnBoard } = await checkout();
  writeFiles(root, { [HL]: "From the editor" });
  await editOnBoard(RES, "From the board");
  expect(outcomes(await sync())).toEqual({ [HL]: "pushed", [RES]: "pulled" });
  expect([await board(HL), local(RES)]).toEqual(["From the editor", "From the board"]);
  expect(await sync()).toEqual([]);
});

test("a file changed on both sides stays a conflict until a side is chosen, and neither is lost", async () => {
  const { root, sync, local, board, editOnBoard } = await checkout();
  writeFiles(root, { [HL]: "Mine" });
  await editOnBoard(HL, "Theirs");
  expect(outcomes(await sync())).toEqual({ [HL]: "conflict" });
  expect(outcomes(await sync())).toEqual({ [HL]: "conflict" });
  expect([local(HL), await board(HL)]).toEqual(["Mine", "Theirs"]);

  const [{ detail }] = await sync({ keep: { side: "board", paths: [] } });
  expect(local(HL)).toBe("Theirs");
  expect(fs.readFileSync(detail.replace("your version is at ", ""), "utf8")).toBe("Mine");
});

test("each checkout has a base of its own", async () => {
  const first = await checkout();
  const second = await checkout(SAMPLE, first.options.project.slug);
  writeFiles(first.root, { [HL]: "Newer" });
  await first.sync();
  expect(outcomes(await second.sync())).toEqual({ [HL]: "pulled" });
});

test("deletions are reported, and one against an edit is a conflict", async () => {
  const { root, sync, file, local } = await checkout({ ...SAMPLE, "notes.md": "x" });
  fs.rmSync(path.join(root, "notes.md"));
  writeFiles(root, { [HL]: "Edited" });
  for (const name of [HL, RES]) await client.call(deleteFile, file(name));
  expect(outcomes(await sync())).toEqual({
    "notes.md": "deleted on the board",
    [HL]: "conflict",
    [RES]: "deleted here",
  });
  expect(local(HL)).toBe("Edited");
});

test("it writes the Task Board's rows, but nothing else outside task folders", async () => {
  const { sync, local, editOnBoard } = await checkout({ ...SAMPLE, "AGENTS.md": "Rules" });
  await editOnBoard("AGENTS.md", "Other rules");
  await editOnBoard("README.md", SAMPLE["README.md"].replace("⬜ TODO", "✅ DONE"));
  expect(outcomes(await sync())).toEqual({ "AGENTS.md": "not synced", "README.md": "pulled" });
  await editOnBoard("README.md", `${local("README.md")}\nRun this script.\n`);
  expect(outcomes(await sync())["README.md"]).toBe("not synced");
  expect(local("AGENTS.md")).toBe("Rules");
});

test("it stops to ask when the branch has changed", async () => {
  const { root, git, sync, board } = await checkout();
  git("switch", "-q", "-c", "spike");
  writeFiles(root, { [HL]: "On the spike" });
  await expect(sync()).rejects.toThrow("was on main at the last sync and is on spike now");
  expect(await board(HL)).toBe(SAMPLE[HL]);
  await sync({ confirm: async () => true });
  expect(await sync()).toEqual([]);
});

test("it stops to ask when many files vanish", async () => {
  const { root, sync, file } = await checkout({ ...SAMPLE, [`${FOLDER}/notes.md`]: "x" });
  fs.rmSync(path.join(root, "tasks"), { recursive: true });
  await expect(sync()).rejects.toThrow("3 files have vanished");
  expect((await client.call(listFiles, { project: file("").project })).items).toHaveLength(4);
});

test("a renamed task folder is a move that keeps the history", async () => {
  const { root, sync, file, editOnBoard, local } = await checkout();
  const moved = HL.replace(FOLDER, "tasks/AB-1__edge_cache");
  await editOnBoard(HL, "Edited meanwhile");
  fs.renameSync(path.join(root, FOLDER), path.join(root, "tasks/AB-1__edge_cache"));
  expect(outcomes(await sync())).toEqual({ [FOLDER]: "moved", [moved]: "pulled" });
  expect(local(moved)).toBe("Edited meanwhile");
  expect((await client.call(listRevisions, file(moved))).items).toHaveLength(2);
});

test("a folder moved on the board moves here, with its other files and unsynced edits", async () => {
  const { root, sync, options, local, board } = await checkout({ ...SAMPLE, [`${FOLDER}/plot.png`]: "x" });
  const folder = "tasks/done/AB-1__cache";
  await client.call(moveTaskFolder, { project: options.project.slug, task: "AB-1", folder });
  writeFiles(root, { [HL]: "Edited meanwhile" });
  const moved = HL.replace(FOLDER, folder);
  expect(outcomes(await sync())).toEqual({ [FOLDER]: "moved", [moved]: "pushed", "README.md": "pulled" });
  expect([local(`${folder}/plot.png`), await board(moved)]).toEqual(["x", "Edited meanwhile"]);
  expect(await sync()).toEqual([]);
});

test("a first sync pushes what was written since the import, if git shows that it was", async () => {
  const { root, git, sync, board } = await checkout(SAMPLE, await projectWith({ ...SAMPLE, [RES]: "Other" }));
  git("add", ".");
  git("commit", "-qm", "1");
  fs.rmSync(path.join(root, ".git/swarmboard"), { recursive: true });
  writeFiles(root, { [HL]: "Written since" });
  expect(outcomes(await sync())).toEqual({ [HL]: "pushed", [RES]: "conflict" });
  expect(await board(RES)).toBe("Other");
});

test("it writes a Task Board that is not in the README", async () => {
  const { sync, editOnBoard } = await checkout({ "tasks/README.md": SAMPLE["README.md"] });
  await editOnBoard("tasks/README.md", SAMPLE["README.md"].replace("⬜ TODO", "✅ DONE"));
  expect(outcomes(await sync())).toEqual({ "tasks/README.md": "pulled" });
});

test("it stops to ask before it syncs with another project", async () => {
  const { sync } = await checkout();
  const project = await client.call(getProject, { project: await projectWith({}) });
  await expect(sync({ project })).rejects.toThrow("last synced with another project");
  expect(await sync()).toEqual([]);
});

test("watching carries changes both ways as they are made", async () => {
  const { root, options, local, board, editOnBoard } = await checkout();
  const stop = new AbortController();
  const watching = watch(client, {
    ...options,
    signal: stop.signal,
    intervalMs: 20,
    onChanges() {},
    onOutage() {},
  });
  writeFiles(root, { [HL]: "Typed" });
  await expect.poll(() => board(HL), { timeout: 20_000 }).toBe("Typed");
  await editOnBoard(RES, "Clicked");
  await expect.poll(() => local(RES), { timeout: 20_000 }).toBe("Clicked");
  stop.abort();
  await watching;
});
