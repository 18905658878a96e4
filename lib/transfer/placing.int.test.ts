import { expect, test } from "vitest";
import { getTask, updateTask } from "@/lib/projects/tasks/contracts";
import { writeDocuments } from "@/lib/projects/documents/write-documents";
import { getProject } from "@/lib/projects/contracts";
import { addHypothesis } from "@/lib/research/hypotheses/contracts";
import { as } from "@/lib/testing/api";
import { checkout, outcomes } from "@/lib/testing/checkout";
import { useDatabase } from "@/lib/testing/database";
import { addPerson } from "@/lib/testing/people";
import { projectWith } from "@/lib/testing/sample-project";
import { STRICT_KEY, STRICT_SAMPLE } from "@/lib/testing/strict-project";
import { getFile, listFiles, saveFile } from "@/lib/projects/documents/contracts";
import { importFiles, previewPaste } from "./contracts";

useDatabase();
const call = as({});

test("a task that is only a row of the Task Board gets its files beside the other tasks", async () => {
  const task = "LAB_20240101-010101_TOLL";
  const board = `## Task Board\n\n| ID | Task | Status |\n|---|---|---|\n| ${task} | Tolls | TODO |\n`;
  const project = await projectWith({ ...STRICT_SAMPLE, "README.md": board });
  const folder = `workspace/2024/${task}`;
  expect(await call(getTask, { project, task })).toMatchObject({ folder: null, plannedFolder: folder });
  await call(addHypothesis, { project, task, statement: "Tolls pay" });
  expect(await call(getTask, { project, task })).toMatchObject({ hlPath: `${folder}/HL-${task}.md` });
});

test.each([
  [STRICT_SAMPLE, "LAB_20240101-010101_TOLL", "workspace/2024/LAB_20240101-010101_TOLL"],
  [
    { "tasks/2025/20250101-010101__a/HL.md": "# HL" },
    "20240101-010101__tolls",
    "tasks/2024/20240101-010101__tolls",
  ],
  [{ "docs/tasks/AB-1__a/HL.md": "# HL" }, "AB-2", "docs/tasks/AB-2__tolls"],
])("a pasted HL of a new task follows the project's layout (%#)", async (files, key, folder) => {
  const project = await projectWith(files);
  const text = `# HL — ${key}: Tolls\n\n## 1. Vision\n\nCheaper roads.\n`;
  const { path, baseRevision } = await call(previewPaste, { project, text });
  await call(saveFile, { project, path, text, baseRevision, pasted: true });
  expect(await call(getTask, { project, task: key })).toMatchObject({ key, folder, title: "Tolls" });
});

test("a script's decomposed path names the file that the composed one does", async () => {
  const project = await projectWith({ "café/menu.md": "One" });
  const decomposed = (path) => path.normalize("NFD");
  await call(saveFile, { project, path: decomposed("café/menu.md"), text: "Two", baseRevision: 1 });
  await call(importFiles, { project, files: [{ path: decomposed("café/thé.md"), content: btoa("Tea") }] });
  const { items } = await call(listFiles, { project });
  expect(items.map(({ path }) => path)).toEqual(["café/menu.md", "café/thé.md"]);
  expect(await call(getFile, { project, path: decomposed("café/menu.md") })).toMatchObject({ text: "Two" });
});

test("a folder that was stored decomposed keeps its files together", async () => {
  const project = await projectWith({});
  const [old, added] = ["café/menu.md", "café/tea.md"].map((path) => path.normalize("NFD"));
  await writeDocuments(await call(getProject, { project }), [{ path: old, content: "One" }], {
    author: { name: "Mira", userId: null },
    origin: "import",
  });
  await call(saveFile, { project, path: old, text: "Two", baseRevision: 1 });
  await call(saveFile, { project, path: added, text: "Tea", baseRevision: 0 });
  expect((await call(listFiles, { project })).items.map(({ path }) => path)).toEqual([old, added]);
});

test("sync brings the profile that a journal event names, and none that grants anything", async () => {
  const mira = "---\nhandle: mira\nname: Mira\ntype: human\nsince: 2025-01-01\n---\n";
  const { sync, options, file, editOnBoard } = await checkout({ ...STRICT_SAMPLE, "team/mira.md": mira });
  const { actor } = await addPerson("Omar", "editor");
  await as(actor)(updateTask, { project: options.project.slug, task: STRICT_KEY, status: "BLOCKED" });
  expect(outcomes(await sync())["team/omar.md"]).toBe("pulled");
  expect(await sync()).toEqual([]);

  const ruler = mira.replace("type: human", "type: agent\nmay_rule_amendments: true");
  await call(saveFile, { ...file("team/ruler.md"), text: ruler, baseRevision: 0 });
  await editOnBoard("team/mira.md", mira.replace("Mira", "Omar"));
  expect(outcomes(await sync())).toEqual({ "team/mira.md": "not synced", "team/ruler.md": "not synced" });
});
