import fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { pushFiles } from "../contracts";
import { exportToFolder } from "../disk/export-to-folder";
import { readFolder } from "../disk/read-folder";
import { uploadFiles } from "../import/upload";
import { SYSTEM } from "@/lib/core/actor";
import { getProject } from "@/lib/projects/contracts";
import { writeDocuments } from "@/lib/projects/documents/write-documents";
import { moveTaskFolder } from "@/lib/projects/tasks/contracts";
import { restClient } from "@/lib/testing/api";
import { checkout, gitIn, outcomes, syncedOnce } from "@/lib/testing/checkout";
import { useDatabase } from "@/lib/testing/database";
import { filesIn, folderWith, writeFiles } from "@/lib/testing/folders";
import { FOLDER, HL, importInto, pathsIn, projectWith, RES, SAMPLE } from "@/lib/testing/sample-project";

useDatabase();
const client = restClient();

const importFolder = async (project, root) => uploadFiles(client, project, await readFolder(root));
const crlf = (text) => text.replaceAll("\n", "\r\n");
const push = (project, name, text) =>
  client.call(pushFiles, { project, files: [{ path: name, content: btoa(text), baseHash: null }] });

function repository(files = SAMPLE) {
  const root = folderWith(files);
  for (const args of [
    ["init", "-b", "main"],
    ["add", "."],
    ["commit", "-m", "Start"],
  ])
    gitIn(root)(...args);
  return root;
}

function cloneOf(origin, ...settings) {
  const root = folderWith();
  gitIn(root)("clone", ...settings.flatMap((setting) => ["-c", setting]), origin, ".");
  return root;
}

describe.each([
  ["core.autocrlf", {}, ["core.autocrlf=true"]],
  ["eol in .gitattributes", { ".gitattributes": "*.md eol=crlf\n" }, []],
  ["text=auto with core.eol", { ".gitattributes": "* text=auto\n" }, ["core.eol=crlf"]],
])("a clone with CRLF by %s", (_, attributes, settings) => {
  const clone = () => cloneOf(repository({ ...SAMPLE, ...attributes }), ...settings);

  test("is in step, and edits cross in each side's own line ends", async () => {
    const unix = await checkout();
    const windows = await syncedOnce(clone(), unix.options.project.slug);
    expect([windows.first, windows.local(HL)]).toEqual([[], crlf(SAMPLE[HL])]);

    const notes = `${FOLDER}/notes.md`;
    writeFiles(windows.root, { [HL]: crlf("From\nWindows\n") });
    writeFiles(unix.root, { [RES]: "From\nUnix\n", [notes]: "New\n" });
    expect(outcomes(await windows.sync())).toEqual({ [HL]: "pushed" });
    expect(outcomes(await unix.sync())).toEqual({ [HL]: "pulled", [RES]: "pushed", [notes]: "pushed" });
    await windows.sync();
    expect([await unix.board(HL), unix.local(HL)]).toEqual(["From\nWindows\n", "From\nWindows\n"]);
    expect([windows.local(RES), windows.local(notes)]).toEqual([crlf("From\nUnix\n"), crlf("New\n")]);
    expect([await windows.sync(), await unix.sync()]).toEqual([[], []]);
  });

  test("is unchanged for import and export, and older once the board has gone on", async () => {
    const [project, out] = [await projectWith(), clone()];
    expect(await importFolder(project, out)).toMatchObject({ unchanged: 3, updated: 0, kept: [] });
    expect(await exportToFolder(client, { project, out, force: true })).toMatchObject({ unchanged: 3 });
    await importInto(project, { [RES]: "Newer\n" });
    expect((await importFolder(project, out)).kept).toMatchObject([{ path: RES, conflict: false }]);
    await exportToFolder(client, { project, out, force: true });
    expect(filesIn(out)[RES].toString()).toBe("Newer\r\n");
  });

  test("that was imported first exports byte for byte, and rewrites nobody's line ends", async () => {
    const [project, out, origin] = [await projectWith({}), folderWith(), repository()];
    await importFolder(project, clone());
    await exportToFolder(client, { project, out });
    expect(filesIn(out)[HL].toString()).toBe(crlf(SAMPLE[HL]));

    const unix = await syncedOnce(writeFiles(origin, { [RES]: "Written since\n" }), project);
    expect(outcomes(unix.first)).toEqual({ [RES]: "pushed" });
    await unix.editOnBoard(HL, "On the\nboard\n");
    await unix.sync();
    expect([unix.local(HL), await unix.sync()]).toEqual(["On the\nboard\n", []]);
  });
});

test("what git does not convert crosses as it is", async () => {
  const [kept, wide] = [`${FOLDER}/kept.md`, `${FOLDER}/wide.md`];
  const root = cloneOf(repository({ ...SAMPLE, ".gitattributes": "kept.md -text\n" }), "core.autocrlf=true");
  const files = { [kept]: Buffer.from("a\r\n"), [wide]: Buffer.from("\ufeffa\r\n\u0a0d", "utf16le") };
  const { options } = await syncedOnce(writeFiles(root, files));
  const other = await checkout(SAMPLE, options.project.slug);
  expect(filesIn(other.root)).toMatchObject(files);
});

describe.each([
  ["composed", "NFC", "NFD"],
  ["decomposed, as the first release stored them", "NFD", "NFC"],
])("names that the board has %s", (_, onBoard, onDisk) => {
  const folder = "tasks/AB-3__новый_отчёт";
  const [first, second, third] = ["её.md", "café.md", "мой.md"].map((name) => `${folder}/${name}`);

  test("are the same files in the other form, for sync, import and export", async () => {
    const project = await projectWith({});
    // Stored directly, because the API would compose the name.
    const stored = [{ path: first.normalize(onBoard), content: "One" }];
    await writeDocuments(await client.call(getProject, { project }), stored, {
      author: SYSTEM,
      origin: "import",
    });
    const {
      root,
      first: changes,
      sync,
      editOnBoard,
    } = await checkout({ [first.normalize(onDisk)]: "One" }, project);
    expect(changes).toEqual([]);

    await editOnBoard(first.normalize(onBoard), "Edited");
    await push(project, second.normalize(onBoard), "Two");
    writeFiles(root, { [third.normalize(onDisk)]: "Three" });
    expect(Object.values(outcomes(await sync()))).toEqual(["pushed", "pulled", "pulled"]);
    expect(await sync()).toEqual([]);
    expect(await importFolder(project, root)).toMatchObject({ unchanged: 3, moved: [], skipped: [] });
    expect(await exportToFolder(client, { project, out: root })).toMatchObject({ unchanged: 3 });
    expect(fs.readdirSync(path.join(root, "tasks"))).toHaveLength(1);
    expect(
      (await pathsIn(project)).filter((name) => name.startsWith(folder.normalize(onBoard))),
    ).toHaveLength(3);

    await client.call(moveTaskFolder, { project, task: "AB-3", folder: "tasks/done/AB-3" });
    expect(Object.values(outcomes(await sync()))).toEqual(["moved"]);
  });
});

describe("other repositories", () => {
  function withOthers() {
    const root = repository();
    const git = gitIn(root);
    git("-c", "protocol.file.allow=always", "submodule", "add", repository(), "vendor/kit");
    git("clone", repository(), "reference");
    git("worktree", "add", "trees/spike");
    return root;
  }

  test("are named by an import, and left out by a sync", async () => {
    const [root, project] = [withOthers(), await projectWith({})];
    const { skipped } = await importFolder(project, root);
    expect(skipped.map((file) => file.path)).toEqual(["reference/", "trees/spike/", "vendor/kit/"]);
    expect((await syncedOnce(root, project)).first).toEqual([]);
    expect(await pathsIn(project)).toEqual(["README.md", HL, RES]);
  });

  test("lose nothing that was synced before, and are never written into", async () => {
    const inside = "vendor/kit/tasks/ZZ-1__kit/notes.md";
    const { root, sync, options, editOnBoard, local } = await checkout({ ...SAMPLE, [inside]: "Theirs" });
    gitIn(path.join(root, "vendor/kit"))("init");
    expect(await sync()).toEqual([]);
    await editOnBoard(inside, "Ours");
    expect(await sync()).toMatchObject([
      { outcome: "not synced", detail: "vendor/kit is another git repository" },
    ]);
    const { failed } = await exportToFolder(client, {
      project: options.project.slug,
      out: root,
      force: true,
    });
    expect([failed.length, local(inside)]).toEqual([1, "Theirs"]);
  });

  test("do not include a submodule that holds the tasks", async () => {
    const root = repository({ "README.md": SAMPLE["README.md"] });
    const tasks = repository({ [HL.replace("tasks/", "")]: SAMPLE[HL], ".gitignore": "private.md\n" });
    gitIn(root)("-c", "protocol.file.allow=always", "submodule", "add", tasks, "tasks");
    writeFiles(root, { [HL]: "Written since", [`${FOLDER}/private.md`]: "Ignored" });
    const { first } = await syncedOnce(root, await projectWith({ [HL]: SAMPLE[HL] }));
    expect(outcomes(first)).toEqual({ "README.md": "pushed", [HL]: "pushed" });
  });
});
