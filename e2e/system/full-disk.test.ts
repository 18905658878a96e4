import { randomBytes } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { getFile, saveFile } from "@/lib/projects/documents/contracts";
import { startTestBoard } from "@/lib/testing/board";
import { folderWith } from "@/lib/testing/folders";
import { startPostgres } from "@/lib/testing/postgres-server";
import { mountSmallDisk } from "@/lib/testing/small-disk";

async function expectRecovery(options, disk) {
  const board = await startTestBoard(options);
  onTestFinished(board.close);
  const save = (path, text) => board.api.call(saveFile, { project: "example", path, text, baseRevision: 0 });
  const read = async (path) => (await board.api.call(getFile, { project: "example", path })).text;

  await save("before.md", "kept");
  disk.fill();
  for (const name of ["first.md", "second.md"])
    await expect(save(name, randomBytes(200_000).toString("hex"))).rejects.toMatchObject({
      code: "storage_full",
      message: expect.stringContaining("disk is full"),
    });

  disk.free();
  await expect.poll(() => save("after.md", "saved")).toMatchObject({ revision: 1 });
  expect(await read("before.md")).toBe("kept");
  await expect(read("first.md")).rejects.toMatchObject({ code: "not_found" });
}

function smallDisk(skip) {
  const disk = mountSmallDisk(200) ?? skip("Mounting a file system takes root on Linux.");
  onTestFinished(disk.close);
  return disk;
}

test("a full disk under the embedded database is named, and the board recovers by itself", ({ skip }) => {
  const disk = smallDisk(skip);
  return expectRecovery({ embedded: true, dataDir: path.join(disk.folder, "data") }, disk);
});

test("so is one under PostgreSQL", async ({ skip }) => {
  const disk = smallDisk(skip);
  const postgres = await startPostgres(disk.folder);
  onTestFinished(postgres.close);
  await expectRecovery({ env: { DATABASE_URL: postgres.url } }, disk);
});

test("so is one that copies on write, where even the database's log cannot be written", () => {
  const flag = path.join(folderWith(), "full");
  const preload = JSON.stringify(path.join(import.meta.dirname, "full-disk.cjs"));
  return expectRecovery(
    { embedded: true, env: { FULL_DISK: flag, NODE_OPTIONS: `--require ${preload}` } },
    { fill: () => fs.writeFileSync(flag, ""), free: () => fs.rmSync(flag) },
  );
});
