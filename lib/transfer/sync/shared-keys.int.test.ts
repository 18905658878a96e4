import fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { createTask, getTask } from "@/lib/projects/tasks/contracts";
import { restClient } from "@/lib/testing/api";
import { checkout } from "@/lib/testing/checkout";
import { useDatabase } from "@/lib/testing/database";
import { writeFiles } from "@/lib/testing/folders";
import { FOLDER, HL, importInto, projectWith, RES, SAMPLE } from "@/lib/testing/sample-project";

useDatabase();
const client = restClient();

const hlOf = (title) =>
  `# HL: ${title}\n\n## Hypotheses\n\n| # | Hypothesis | Status |\n|---|---|---|\n| H1 | Vouchers sell | open |\n`;
const taskIn = (folder, title) => ({
  [`${folder}/HL-${path.basename(folder)}.md`]: hlOf(title),
  [`${folder}/research/iter1/RES.md`]: SAMPLE[RES],
});
const taskOf = (project, task) => client.call(getTask, { project, task });

async function madeOnBoard(project) {
  const { key } = await client.call(createTask, { project, title: "Wish list", hypotheses: ["Lists help"] });
  return taskOf(project, key);
}

describe.each([
  ["in another folder", () => "tasks/AB-3__vouchers", "Vouchers"],
  ["in the same folder", (task) => task.folder, "Vouchers"],
  ["in the same folder, under the same title", (task) => task.folder, "Wish list"],
])("a key that was taken on the board and, %s, here", (_, folderFor, title) => {
  test("is a conflict for sync until one has another key", async () => {
    const { root, sync, options } = await checkout();
    const project = options.project.slug;
    const theirs = await madeOnBoard(project);
    const folder = folderFor(theirs);
    writeFiles(root, taskIn(folder, title));

    for (const keep of [undefined, { side: "local", paths: [] }, { side: "board", paths: [] }]) {
      const changes = (await sync({ keep })).filter((change) => change.path !== "README.md");
      expect(changes).toEqual([
        { path: folder, outcome: "conflict", detail: expect.stringContaining("“Wish list”") },
      ]);
    }
    expect(await taskOf(project, "AB-3")).toEqual(theirs);

    fs.renameSync(path.join(root, folder), path.join(root, "tasks/AB-4__vouchers"));
    expect((await sync()).filter(({ outcome }) => outcome === "conflict")).toEqual([]);
    expect((await taskOf(project, "AB-3")).hypotheses).toEqual(theirs.hypotheses);
    expect((await taskOf(project, "AB-4")).hypotheses[0].statement).toBe("Vouchers sell");
  });

  test("is skipped by an import, which takes the rest", async () => {
    const project = await projectWith();
    const theirs = await madeOnBoard(project);
    const summary = await importInto(project, { ...taskIn(folderFor(theirs), title), "notes.md": "x" });
    expect(summary).toMatchObject({ added: 1, moved: [], skipped: [{ path: `${folderFor(theirs)}/` }] });
    expect(await taskOf(project, "AB-3")).toEqual(theirs);
  });
});

test("a task that has only its status yet is told apart by its title", async () => {
  const project = await projectWith();
  await madeOnBoard(project);
  const status = "---\ntitle: Vouchers\nlifecycle: TODO\n---\n";
  const summary = await importInto(project, { "tasks/AB-3__vouchers/status.md": status });
  expect(summary).toMatchObject({
    added: 0,
    moved: [],
    tasks: 3,
    skipped: [{ path: "tasks/AB-3__vouchers/" }],
  });
});

test("a second folder beside a synced task's is held back, unless it is named as the same task", async () => {
  const { root, sync } = await checkout();
  const folder = "tasks/AB-1__vouchers";
  writeFiles(root, taskIn(folder, "Vouchers"));
  expect(await sync()).toMatchObject([{ path: folder, outcome: "conflict" }]);
  const changes = await sync({ keep: { side: "local", paths: [folder] } });
  expect(changes.map(({ outcome }) => outcome)).toEqual(["pushed", "pushed"]);
});

test("a task that was renamed and retitled is still the same one", async () => {
  const project = await projectWith();
  const renamed = { [HL.replace(FOLDER, "tasks/AB-1__edge")]: SAMPLE[HL].replace(/^# .*/, "# HL: Edge") };
  expect(await importInto(project, renamed)).toMatchObject({
    updated: 1,
    skipped: [],
    moved: [{ task: "AB-1" }],
  });
});

test("two folders with one key in one import come in with a warning", async () => {
  const { warnings } = await importInto(await projectWith({}), {
    ...SAMPLE,
    ...taskIn("tasks/AB-1__vouchers", "V"),
  });
  expect(warnings[0].message).toContain(`${FOLDER} has the key AB-1 too`);
});
