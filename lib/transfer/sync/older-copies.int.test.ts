import fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { databaseUrl } from "@/lib/core/db/client";
import { withConnection } from "@/lib/core/db/connect";
import { hashOf } from "@/lib/projects/documents/hash";
import { deleteFile } from "@/lib/projects/documents/contracts";
import { moveTaskFolder } from "@/lib/projects/tasks/contracts";
import { restClient } from "@/lib/testing/api";
import { checkout, outcomes } from "@/lib/testing/checkout";
import { useDatabase } from "@/lib/testing/database";
import { writeFiles } from "@/lib/testing/folders";
import { FOLDER, HL, importInto, pathsIn, projectWith, RES, SAMPLE } from "@/lib/testing/sample-project";
import { seenInCheckout } from "./seen-in-checkout";

useDatabase();
const client = restClient();

const SECOND = `${FOLDER}/research/iter2/RES.md`;
const DONE = "tasks/done/AB-1__cache";
const inDone = (file) => file.replace(FOLDER, DONE);

/** Returns a function that puts back the rows which hold files, as restoring a backup of this moment would. */
async function backUp() {
  const run = (sql) => withConnection(databaseUrl(), (connection) => connection.query(sql));
  const each = (statement) =>
    ["Task", "Document", "Revision", "Verdict", "Activity", "SearchEntry"].map(statement).join(";");
  await run(
    each((name) => `DROP TABLE IF EXISTS "Old${name}"; CREATE TABLE "Old${name}" AS TABLE "${name}"`),
  );
  const putBack = each((name) => `DELETE FROM "${name}"; INSERT INTO "${name}" TABLE "Old${name}"`);
  return () => run(`BEGIN; SET LOCAL session_replication_role = replica; ${putBack}; COMMIT`);
}

describe("after a restore", () => {
  test("a checkout gives the board back its edits, new files and deletions", async () => {
    const { root, sync, board, editOnBoard } = await checkout();
    await editOnBoard(HL, "Backed up, and never seen by the checkout");
    const restore = await backUp();
    await editOnBoard(HL, "Newer");
    writeFiles(root, { [SECOND]: "Second" });
    fs.rmSync(path.join(root, RES));
    await sync();
    await restore();
    expect(outcomes(await sync())).toEqual({
      [HL]: "pushed",
      [SECOND]: "pushed",
      [RES]: "deleted on the board",
    });
    expect([await board(HL), await board(SECOND)]).toEqual(["Newer", "Second"]);
    expect(await sync()).toEqual([]);
  });

  test("a file edited on the restored board is a conflict, though its revision number is the same", async () => {
    const { root, sync, board, local, editOnBoard } = await checkout();
    const restore = await backUp();
    writeFiles(root, { [HL]: "Before the restore" });
    await sync();
    await restore();
    await editOnBoard(HL, "After the restore");
    expect(await sync()).toMatchObject([{ outcome: "conflict", detail: expect.stringContaining("restore") }]);
    expect(outcomes(await sync())).toEqual({ [HL]: "conflict" });
    expect([local(HL), await board(HL)]).toEqual(["Before the restore", "After the restore"]);
    expect(outcomes(await sync({ keep: { side: "local", paths: [HL] } }))).toEqual({ [HL]: "pushed" });
  });

  test("two checkouts end at the newer one's version, whichever comes first", async () => {
    const behind = await checkout();
    const ahead = await checkout(SAMPLE, behind.options.project.slug);
    const restore = await backUp();
    await ahead.editOnBoard(HL, "Two");
    await behind.sync();
    await ahead.editOnBoard(HL, "Three");
    await ahead.sync();
    await restore();
    for (const side of [behind, ahead, behind]) await side.sync();
    expect([behind.local(HL), ahead.local(HL), await ahead.board(HL)]).toEqual(["Three", "Three", "Three"]);
  });

  test("a move is made again", async () => {
    const { sync, options } = await checkout();
    const project = options.project.slug;
    const restore = await backUp();
    await client.call(moveTaskFolder, { project, task: "AB-1", folder: DONE });
    await sync();
    await restore();
    expect(outcomes(await sync())).toEqual({ [FOLDER]: "moved", "README.md": "pushed" });
    expect(await pathsIn(project)).toEqual(["README.md", inDone(HL), inDone(RES)]);
  });

  test("a checkout last synced by the first release loses nothing", async () => {
    const { root, sync, options, local, editOnBoard } = await checkout();
    const files = { ...SAMPLE, [HL]: "Newer", [SECOND]: "Second" };
    const base = Object.fromEntries(
      Object.entries(files).map(([name, text]) => [name, hashOf(Buffer.from(text))]),
    );
    const state = JSON.stringify({ version: 1, project: options.project, branch: "main", base });
    writeFiles(root, { ...files, ".git/swarmboard/sync.json": state });
    await editOnBoard(RES, "From the board");
    expect(outcomes(await sync())).toEqual({ [HL]: "conflict", [SECOND]: "pushed", [RES]: "pulled" });
    expect(local(HL)).toBe("Newer");
  });
});

describe("a first sync of a stale copy", () => {
  test("follows the board's edits, deletions and moves", async () => {
    const project = await projectWith();
    await importInto(project, { [HL]: "Newer" });
    await client.call(deleteFile, { project, path: RES });
    await client.call(moveTaskFolder, { project, task: "AB-1", folder: DONE });
    const { first, local } = await checkout(SAMPLE, project);
    expect(outcomes(first)).toEqual({
      [FOLDER]: "moved",
      "README.md": "pulled",
      [inDone(HL)]: "pulled",
      [inDone(RES)]: "deleted here",
    });
    expect([local(inDone(HL)), await pathsIn(project)]).toEqual(["Newer", ["README.md", inDone(HL)]]);
  });

  test("leaves a file alone that it has edited and the board has deleted", async () => {
    const project = await projectWith();
    await client.call(deleteFile, { project, path: RES });
    const { first, local } = await checkout({ ...SAMPLE, [RES]: "Edited" }, project);
    expect(outcomes(first)).toEqual({ [RES]: "conflict" });
    expect([local(RES), await pathsIn(project)]).toEqual(["Edited", ["README.md", HL]]);
  });
});

test("a checkout may undo its own edit, but an old file copied over it undoes nobody else's", async () => {
  const { root, sync, board, editOnBoard } = await checkout();
  writeFiles(root, { [HL]: "Typed" });
  await editOnBoard(RES, "Someone else's");
  await sync();
  writeFiles(root, SAMPLE);
  expect(outcomes(await sync())).toEqual({ [HL]: "pushed", [RES]: "conflict" });
  expect([await board(HL), await board(RES)]).toEqual([SAMPLE[HL], "Someone else's"]);
});

test("a folder moved on both sides is a conflict, and is not doubled", async () => {
  const { root, sync, options } = await checkout();
  const [project, mine] = [options.project.slug, "tasks/AB-1__mine"];
  await client.call(moveTaskFolder, { project, task: "AB-1", folder: DONE, moveLinks: false });
  fs.renameSync(path.join(root, FOLDER), path.join(root, mine));
  expect(outcomes(await sync())).toEqual({ [mine]: "conflict" });
  expect(await pathsIn(project)).toEqual(["README.md", inDone(HL), inDone(RES)]);
  expect(outcomes(await sync({ keep: { side: "board", paths: [mine] } }))).toEqual({ [mine]: "moved" });
  expect(await sync()).toEqual([]);
});

test("an old folder that turns up beside the moved one brings nothing back", async () => {
  const { root, sync, options } = await checkout();
  const project = options.project.slug;
  await client.call(moveTaskFolder, { project, task: "AB-1", folder: DONE });
  await sync();
  writeFiles(root, { [HL]: SAMPLE[HL], [RES]: "Edited", [SECOND]: "New" });
  expect(outcomes(await sync())).toEqual({ [HL]: "deleted here", [RES]: "conflict", [SECOND]: "not synced" });
  expect(await pathsIn(project)).toEqual(["README.md", inDone(HL), inDone(RES)]);
});

test("an import from a checkout has seen what the checkout last synced, and nothing later", async () => {
  const { root, sync, options, editOnBoard } = await checkout();
  await editOnBoard(HL, "Pulled");
  await sync();
  await editOnBoard(RES, "Not pulled");
  const { kept } = await importInto(options.project.slug, { [HL]: "Rewritten", [RES]: "Rewritten" });
  expect(kept).toHaveLength(2);
  const hasSeen = await seenInCheckout(root, options.project.id);
  expect(await Promise.all(kept.map((file) => hasSeen(file.path, file.boardHash)))).toEqual([true, false]);
});
