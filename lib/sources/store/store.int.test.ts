import { describe, expect, test } from "vitest";
import { db } from "@/lib/core/db/client";
import { getTask } from "@/lib/projects/tasks/contracts";
import { restClient } from "@/lib/testing/api";
import { useDatabase } from "@/lib/testing/database";
import { importInto, pathsIn, projectWith, textOf } from "@/lib/testing/sample-project";
import { article, serveSite } from "@/lib/testing/site";
import { TASK_FILES, TASK_FOLDER } from "@/lib/testing/small-swarm";
import * as sources from "../contracts";
import { sendSource } from "../send-source";

useDatabase();
const api = restClient();

const REPORT = "Latency fell by 48% once the cache was on. Memory use did not rise.";
const NEWER = REPORT.replace("48", "4");
const OTHER = "Tulips are planted in autumn, about a hand deep.";
const written = (title, body) => `---\ntitle: ${title}\n---\n\n${body}\n`;
const file = (name, text, folderId?) => ({ file: { name, content: btoa(text), folderId } });

async function taskWith(files = {}, task = "T-1") {
  const project = await projectWith({ ...TASK_FILES, ...files });
  const call = (contract, input = {}) => api.call(contract, { project, task, ...input });
  return {
    project,
    call,
    add: (input) => sendSource(api, { project, task, ...input }),
    ids: async () => (await call(sources.listSources)).items.map(({ id }) => id),
    read: (input = {}) => call(sources.getSource, { source: "S1", ...input }),
    refresh: (input = {}) => call(sources.refreshSource, { source: "S1", ...input }),
  };
}

describe("a file", () => {
  test("is one source, from two tabs at once, under another name and on a retry", async () => {
    const { add, ids, call } = await taskWith();
    const both = await Promise.all([add(file("a.txt", REPORT)), add(file("a.txt", REPORT))]);
    expect(both.map(({ outcome }) => outcome).sort()).toEqual(["added", "unchanged"]);
    expect(await call(sources.addSource, file("b.txt", REPORT))).toMatchObject({
      outcome: "unchanged",
      source: { id: "S1", file: "a.txt", revision: 1 },
    });
    await Promise.all([add({ text: NEWER }), add({ text: OTHER })]);
    expect(await ids()).toEqual(["S1", "S2", "S3"]);
  });

  test("with a source's name replaces it only when told to, or as a version from the same folder", async () => {
    const { add, read } = await taskWith();
    await add(file("a.txt", REPORT, "downloads"));
    await expect(add(file("a.txt", NEWER))).rejects.toMatchObject({
      code: "conflict",
      details: { namesake: { source: "S1", baseRevision: 1 } },
    });
    const beside = (text, folderId) => add({ ...file("a.txt", text, folderId), keepBoth: true });
    expect(await beside(OTHER, "downloads")).toMatchObject({ source: { id: "S2" }, namesake: "S1" });
    expect(await beside(`${REPORT} In Oslo.`, "oslo")).toMatchObject({ source: { id: "S3" } });
    expect((await read()).text).toContain("48%");

    expect(await beside(NEWER, "downloads")).toMatchObject({ outcome: "updated", source: { id: "S1" } });
    expect(await beside(REPORT, "downloads")).toMatchObject({ outcome: "older", source: { id: "S1" } });
    expect((await read()).text).toContain("by 4%");
  });

  test("that replaces a source keeps its id, title, dispute and people's own fields", async () => {
    const path = `${TASK_FOLDER}/sources/S1__note.md`;
    const { project, add, call } = await taskWith({
      [path]: written("Note\nlicence: CC0\ngaps: page 2", REPORT),
    });
    await call(sources.renameSource, { source: "S1", title: "Ours: v1", baseRevision: 1 });
    await call(sources.disputeSource, { source: "S1", reason: "One run only", baseRevision: 2 });
    const replace = (baseRevision) =>
      add({ ...file("b.txt", NEWER), replaces: { source: "S1", baseRevision } });
    await expect(replace(2)).rejects.toThrow("S1 has changed");

    const { source } = await replace(3);
    expect(source).toMatchObject({
      path,
      revision: 4,
      title: "Ours: v1",
      disputed: "One run only",
      file: "b.txt",
    });
    expect(source.gaps).toBeUndefined();
    expect(await textOf(project, path)).toMatch(/licence: CC0[^]*\n---\n\nLatency fell by 4%/);
    expect(await replace(3)).toMatchObject({ outcome: "unchanged" });
    const withdrawn = await call(sources.disputeSource, { source: "S1", reason: null, baseRevision: 4 });
    expect([withdrawn.disputed, withdrawn.disputed_by]).toEqual([undefined, undefined]);
  });

  test.each([
    [file("a.pdf", "no PDF"), "a.pdf is not a PDF"],
    [file(".env", "KEY=1"), "may hold secrets"],
    [{ text: " " }, "has no text"],
    [{ text: "word ".repeat(1_700_000) }, "more than 8 MB"],
    [{ url: "example.com" }, "must start with http"],
    [{ text: "a", url: "b" }, "Give one of"],
  ])("that is refused names the cause and takes no number: %#", async (input, cause) => {
    const { add } = await taskWith();
    await expect(add(input)).rejects.toThrow(cause);
    expect((await add({ text: REPORT })).source).toMatchObject({
      id: "S1",
      title: expect.stringMatching(/^Latency/),
    });
  });

  test("gives a folder to a task that is only a row of the Task Board", async () => {
    const board =
      "# Shop\n\n## Task Board\n\n| ID | Task | Status |\n|---|---|---|\n| T-2 | Prices | TODO |\n";
    const { add, call } = await taskWith({ "README.md": board }, "T-2");
    expect((await add(file("a.txt", REPORT))).source.path).toBe("tasks/T-2__prices/sources/S1__a.md");
    expect(await call(getTask)).toMatchObject({
      title: "Prices",
      folder: "tasks/T-2__prices",
      status: "TODO",
    });
  });
});

describe("a change", () => {
  test.each([
    [sources.renameSource, { title: "Mine" }],
    [sources.disputeSource, { reason: "Wrong" }],
    [sources.removeSource, {}],
    [sources.refreshSource, {}],
  ])("to an older revision is a conflict: %#", async (contract, input) => {
    const { call } = await taskWith({ [`${TASK_FOLDER}/sources/S1__a.md`]: written("A", REPORT) });
    await call(sources.renameSource, { source: "S1", title: "Theirs", baseRevision: 1 });
    await expect(call(contract, { source: "S1", baseRevision: 1, ...input })).rejects.toThrow(
      "S1 has changed",
    );
  });
});

describe("a number", () => {
  test("is not given again once its source is removed, or while a document cites it", async () => {
    const { add, call, ids } = await taskWith({
      [`${TASK_FOLDER}/sources/S4__a.md`]: written("A", "It cites [S7]."),
      [`${TASK_FOLDER}/notes.md`]: 'Gone [S5: "words"], and [S900]. S7 is an option.',
      "notes.md": 'Elsewhere [T-1/S6: "words"] [T-2/S7].',
    });
    await call(sources.removeSource, { source: "S4", baseRevision: 1 });
    await add({ text: REPORT });
    expect(await ids()).toEqual(["S7"]);
  });

  test("that two documents share is shown, takes no change, and can be settled", async () => {
    const { project, add, call, ids } = await taskWith();
    await add(file("a.txt", REPORT));
    const twin = { [`${TASK_FOLDER}/sources/S1__tulips.md`]: written("Tulips", OTHER) };
    await importInto(project, twin);
    const [{ shadowed }] = (await call(sources.listSources)).items;
    expect(shadowed).toMatchObject([{ title: "Tulips" }]);
    expect((await call(sources.searchPassages, { q: "tulips" })).items).toEqual([]);
    await expect(call(sources.removeSource, { source: "S1", baseRevision: 1 })).rejects.toThrow(
      "are both S1",
    );

    await call(sources.renumberSource, { source: "S1", path: shadowed[0].path, baseRevision: 1 });
    await importInto(project, twin);
    expect(await ids()).toEqual(["S1", "S2"]);
    expect(await pathsIn(project)).not.toContain(shadowed[0].path);
    expect((await call(sources.searchPassages, { q: "tulips" })).items).toMatchObject([{ source: "S2" }]);
  });
});

describe("a web page", () => {
  const LONG = Array.from(
    { length: 60 },
    (_, run) => `Run ${run} took ${run * 7} ms with the cache on.`,
  ).join(" ");

  test("gets a revision only when its text has changed", async () => {
    const { add, refresh, call, ids } = await taskWith();
    const { url, pages } = await serveSite({ "/a": article("Load test", REPORT) });
    await Promise.all([add({ url: `${url}/a#top` }), add({ url: `${url}/a` })]);
    await call(sources.renameSource, { source: "S1", title: "Mine", baseRevision: 1 });
    pages["/a"] += "<script>visit(2)</script>";
    expect(await refresh()).toMatchObject({ outcome: "unchanged", source: { revision: 2 } });
    pages["/a"] = article("Load test", NEWER);
    expect(await add({ url: `${url}/a` })).toMatchObject({ outcome: "updated", source: { title: "Mine" } });
    expect(await ids()).toEqual(["S1"]);
  });

  test("keeps its stored copy through an error or a sign-in page", async () => {
    const { add, refresh, read } = await taskWith();
    const { url, pages } = await serveSite({
      "/a": article("Load test", LONG),
      "/": article("Home", OTHER.repeat(50)),
      "/login": article("Welcome", OTHER.repeat(50)),
    });
    await add({ url: `${url}/a` });
    const answers = [
      [500, "answered 500"],
      [{ to: "/login" }, "a sign-in page"],
      [{ to: "/" }, "front page"],
      [`${article("Wiki", "Who are you?")}<input type="password">`, "a sign-in page"],
      [article("Page not found | Wiki", "Sorry."), "an error page"],
      [article("Seite fehlt", "Leider nicht gefunden."), "hardly any"],
    ] as const;
    for (const [answer, cause] of answers) {
      pages["/a"] = answer;
      await expect(refresh()).rejects.toThrow(new RegExp(`${cause}.* The stored copy of S1 stays`));
    }
    expect((await read()).source.revision).toBe(1);
    expect(await refresh({ force: true })).toMatchObject({ outcome: "updated" });

    pages["/b"] = { to: "/login" };
    await expect(add({ url: `${url}/b` })).rejects.toThrow("a sign-in page");
  });

  test("is not fetched from a private host that no owner has allowed", async () => {
    const { add } = await taskWith();
    const first = await serveSite({ "/a": article("Load test", REPORT) });
    await serveSite({});
    await expect(add({ url: `${first.url}/a` })).rejects.toThrow("An owner can allow it");
  });

  test("leaves the token in its address out of all that is stored", async () => {
    const { project, add, refresh } = await taskWith();
    const link = `<a href="?access_token=s3cr3t-value&page=2">Next</a> Signed in as s3cr3t-value.`;
    const { url } = await serveSite({ "/a": article("", `${REPORT} ${link}`) });
    const address = `${url}/a?id=7&access_token=s3cr3t-value`;
    const { source } = await add({ url: address });
    expect(source.url).toBe(`${url}/a?id=7&access_token=HIDDEN`);
    const history = await db().revision.findMany({ select: { note: true } });
    const stored = [source, await textOf(project, source.path), history, await db().activity.findMany()];
    expect(JSON.stringify(stored)).not.toContain("s3cr3t");
    await expect(refresh()).rejects.toThrow("add the whole address again");
    expect(await add({ url: address })).toMatchObject({ outcome: "unchanged" });
    await expect(add({ url: url.replace("//", "//me:s3cr3t@") })).rejects.toThrow(
      /^The address must hold no/,
    );
  });
});

test("a source is read by page, and opens at a quotation", async () => {
  const pages = ["The same words.", "The same words. It goes", "on overleaf. The end."];
  const book = pages.map((text, index) => `<!-- page ${index + 1} -->\n\n${text}`).join("\n\n");
  const { read, call } = await taskWith({ [`${TASK_FOLDER}/sources/S1__book.md`]: written("Book", book) });
  const marked = async (input) => {
    const { page, text, highlight, check } = await read(input);
    return [page, check.result, highlight && text.slice(highlight.start, highlight.end).replace(/\s+/g, " ")];
  };
  expect(await read({ page: 3 })).toMatchObject({ part: 3, parts: 3, source: { pages: 3 } });
  await expect(read({ page: 4 })).rejects.toThrow("S1 has no page 4");
  expect(await marked({ quote: "same words" })).toEqual([1, "found", "same words"]);
  expect(await marked({ quote: "same words", page: 2 })).toEqual([2, "found", "same words"]);
  expect(await marked({ quote: "goes on overleaf", page: 9 })).toEqual([2, "found", "goes on overleaf"]);
  expect(await marked({ quote: "Nobody wrote this", page: 9 })).toEqual([1, "missing", undefined]);
  expect((await call(sources.searchPassages, { q: "What is overleaf?" })).items).toMatchObject([
    { source: "S1", title: "Book", page: 3, part: 3 },
  ]);
});

test("another task's source is found, and used once, with its dispute", async () => {
  const { project, call, read } = await taskWith({
    "tasks/T-2__b/sources/S5__a.md": written("Load test\ndisputed: One run\nsha256: abc", REPORT),
    "tasks/T-2__b/sources/S6__b.md": written("Tulips", OTHER),
  });
  const find = async (q) => (await api.call(sources.findSources, { project, q, outside: "T-1" })).items;
  expect(await find("")).toHaveLength(2);
  const copy = () => call(sources.copySource, { from: { task: "T-2", source: "S5" } });
  expect(await copy()).toMatchObject({ outcome: "added", source: { id: "S1", disputed: "One run" } });
  expect(await copy()).toMatchObject({ outcome: "unchanged" });
  expect(await find("latenc")).toMatchObject([{ task: "T-2", id: "S5" }]);
  expect((await read()).copies).toEqual([{ task: "T-2", id: "S5", disputed: "One run" }]);
});
