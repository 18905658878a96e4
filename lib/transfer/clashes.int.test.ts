import { expect, test } from "vitest";
import { db } from "@/lib/core/db/client";
import { moveTaskFolder } from "@/lib/projects/tasks/contracts";
import { restClient } from "@/lib/testing/api";
import { useDatabase } from "@/lib/testing/database";
import { filesIn, folderWith } from "@/lib/testing/folders";
import { importInto, projectWith, SAMPLE } from "@/lib/testing/sample-project";
import { deleteFile, saveFile } from "@/lib/projects/documents/contracts";
import { exportProject, pushFiles } from "./contracts";
import { exportToFolder } from "./disk/export-to-folder";
import { readZip } from "./import/read-zip";

useDatabase();
const client = restClient();
const create = (project, path) => client.call(saveFile, { project, path, text: "x", baseRevision: 0 });

test("a file is saved neither beneath a file nor in a folder's place, until that is deleted", async () => {
  const project = await projectWith({
    "a.md": "a",
    "b.md/in.md": "b",
    "c.md-x/in.md": "c",
    "c.md0/in.md": "c",
  });
  await expect(create(project, "a.md/deep/in.md")).rejects.toThrow(
    "cannot be saved: a.md is a file, not a folder",
  );
  await expect(create(project, "b.md")).rejects.toThrow("b.md cannot be saved: a folder has that name");
  await create(project, "c.md");
  await client.call(deleteFile, { project, path: "a.md" });
  await create(project, "a.md/deep/in.md");
  await expect(create(project, "a.md")).rejects.toThrow("a folder has that name");
});

test("import and sync name such a file and take the rest, and a move is refused", async () => {
  const project = await projectWith(SAMPLE);
  const summary = await importInto(project, { "README.md/in.md": "x", "new.md": "x", "new.md/in.md": "x" });
  expect([summary.added, summary.skipped.map(({ path }) => path)]).toEqual([
    1,
    ["README.md/in.md", "new.md/in.md"],
  ]);

  const files = ["new.md/in.md", "other.md"].map((path) => ({ path, content: btoa("x"), baseHash: null }));
  expect((await client.call(pushFiles, { project, files })).refused).toEqual([
    { path: "new.md/in.md", reason: "new.md is a file, not a folder" },
  ]);
  const moving = client.call(moveTaskFolder, { project, task: "AB-1", folder: "new.md/AB-1__cache" });
  await expect(moving).rejects.toThrow("new.md is a file, not a folder");
});

test("a pair that the first release stored stays editable, and is exported whole", async () => {
  const project = await projectWith({ "a.md": "Outer", "inner.md": "Inner" });
  await db().document.updateMany({ where: { path: "inner.md" }, data: { path: "a.md/inner.md" } });
  await client.call(saveFile, { project, path: "a.md", text: "Edited", baseRevision: 1 });

  const [out, as] = [folderWith(), "a (renamed, a folder has its name).md"];
  expect(await exportToFolder(client, { project, out })).toMatchObject({
    failed: [],
    renamed: [{ path: "a.md", as }],
  });
  expect(filesIn(out)).toEqual({ [as]: Buffer.from("Edited"), "a.md/inner.md": Buffer.from("Inner") });
  const zip = await readZip(await (await client.download(exportProject, { project })).blob(), "shop.zip");
  expect(zip.files.map(({ path }) => path).sort()).toEqual([as, "a.md/inner.md"]);
});
