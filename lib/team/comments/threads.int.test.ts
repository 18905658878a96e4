import { beforeAll, expect, test } from "vitest";
import { useDatabase, useWorker } from "@/lib/testing/database";
import { addTeam, inboxIn } from "@/lib/testing/people";
import { projectWithTask } from "@/lib/testing/runs";
import { MAX_PAGE_CHARACTERS } from "./anchors/read-page";
import {
  acceptSuggestion,
  deleteComment,
  editComment,
  listThreads,
  replyToThread,
  resolveThread,
  startThread,
} from "./contracts";

useDatabase();
useWorker();

const path = "notes.md";
const NOTES =
  "# Notes\n\nThe cache is **always** fresh.\n\n| Store | Cost |\n|---|---|\n| memory | low |\n| disk | low |\n";

let eda, rex, vic;
beforeAll(async () => void ({ eda, rex, vic } = await addTeam()));

async function documentWith(text = NOTES) {
  const { slug: project, write, read } = await projectWithTask({ [path]: text });
  const threads = async (more = {}) => (await vic.call(listThreads, { project, path, ...more })).items;
  return {
    project,
    threads,
    read: () => read(path),
    write: (next) => write({ [path]: next }),
    async comment(input, by = rex) {
      const { id } = await by.call(startThread, { project, path, ...input });
      return { thread: id, comment: (await threads()).find((one) => one.id === id).comments[0].id };
    },
    inboxOf: async (person) => (await inboxIn(project, person)).map(({ type }) => type),
  };
}

test("a thread follows its passage into later revisions, and is outdated once that is gone", async () => {
  const { comment, threads, write } = await documentWith();
  await comment({ quote: { text: "is always fresh" }, body: "Is it?" });
  expect(await threads()).toMatchObject([
    { revision: 1, source: "is **always** fresh", place: { line: 3 }, outdated: false },
  ]);

  await write(NOTES.replace("The cache", "A new opening.\n\nOur cache"));
  expect(await threads()).toMatchObject([{ place: { line: 5 }, outdated: false }]);

  await write(NOTES.replace("always", "mostly"));
  expect(await threads()).toMatchObject([{ quote: "is always fresh", place: null, outdated: true }]);
  expect(await threads({ revision: 1 })).toMatchObject([{ place: { line: 3 }, outdated: false }]);
  await expect(comment({ revision: 4, body: "Ahead" })).rejects.toThrow("no revision 4");
});

test("accepting a suggestion changes that one table cell, once, and resolves the thread", async () => {
  const { project, comment, threads, read } = await documentWith(NOTES.replaceAll("\n", "\r\n"));
  const suggested = {
    project,
    ...(await comment({ quote: { text: "low", before: "disk" }, suggestion: "high | rising" })),
  };
  await expect(rex.call(acceptSuggestion, suggested)).rejects.toMatchObject({ code: "forbidden" });

  const results = await Promise.allSettled([1, 2].map(() => eda.call(acceptSuggestion, suggested)));
  expect(results.flatMap((result) => result.reason?.message ?? [])).toEqual([
    "Eda has already accepted this suggestion.",
  ]);
  expect(await read()).toBe(NOTES.replace("disk | low", "disk | high \\| rising").replaceAll("\n", "\r\n"));
  expect(await threads()).toMatchObject([{ resolvedBy: "Eda", comments: [{ acceptedBy: "Eda" }] }]);
});

test("a suggestion on a passage that has changed replaces nothing", async () => {
  const { project, comment, write, read } = await documentWith();
  const suggested = await comment({ quote: { text: "is always fresh" }, suggestion: "is stale" });
  const changed = NOTES.replace("**always**", "[always](proof.md)");
  await write(changed);
  await expect(eda.call(acceptSuggestion, { project, ...suggested })).rejects.toThrow("has changed");
  expect(await read()).toBe(changed);
});

test("a mention and a reply each reach an inbox once, and never their author's", async () => {
  const { project, comment, inboxOf } = await documentWith();
  const { thread } = await comment({ body: "@Vic and @Rex should see this" });
  await eda.call(replyToThread, { project, thread, body: "@Rex I have" });
  await expect.poll(() => inboxOf(vic)).toEqual(["comment.replied", "comment.mentioned"]);
  await expect.poll(() => inboxOf(rex)).toEqual(["comment.mentioned"]);
  expect(await inboxOf(eda)).toEqual([]);
});

test("anyone who reviews can resolve and reopen, but only its author rewords or deletes a comment", async () => {
  const { project, comment, threads } = await documentWith();
  const ids = { project, ...(await comment({ body: "First" })) };
  await eda.call(resolveThread, { ...ids, resolved: true });
  expect(await threads()).toMatchObject([{ resolvedBy: "Eda" }]);
  await rex.call(resolveThread, { ...ids, resolved: false });

  await expect(eda.call(editComment, { ...ids, body: "Mine" })).rejects.toMatchObject({ code: "forbidden" });
  await expect(eda.call(deleteComment, ids)).rejects.toMatchObject({ code: "forbidden" });
  await rex.call(editComment, { ...ids, body: "Second" });
  expect(await threads()).toMatchObject([
    { resolvedBy: null, comments: [{ body: "Second", editedAt: expect.any(String) }] },
  ]);
  await rex.call(deleteComment, ids);
  expect(await threads()).toEqual([]);
});

test("each hypothesis has threads of its own", async () => {
  const { project } = await documentWith();
  const about = (hypothesis) => ({ project, task: "T-1", hypothesis });
  await rex.call(startThread, { ...about("H1"), body: "How would we test it?" });
  expect((await vic.call(listThreads, about("H1"))).items).toMatchObject([{ quote: null, outdated: false }]);
  expect((await vic.call(listThreads, about("H2"))).items).toEqual([]);
  await expect(rex.call(startThread, { ...about("H9"), body: "?" })).rejects.toThrow(
    "T-1 has no hypothesis H9",
  );
});

test("a thread cannot be reached through another project", async () => {
  const ids = await (await documentWith()).comment({ body: "Private" });
  const { project } = await documentWith();
  for (const operation of [replyToThread, resolveThread, editComment, deleteComment, acceptSuggestion])
    await expect(rex.call(operation, { project, ...ids, body: "x", resolved: true })).rejects.toMatchObject({
      code: "not_found",
    });
});

test.each([
  [{ body: " " }, "write a comment"],
  [{ body: "x", quote: { text: "never written" } }, "not in this revision"],
  [{ suggestion: "x" }, "select the passage"],
  [{ suggestion: "Notes", quote: { text: "Notes" } }, "same as the passage"],
  [{ body: "x", hypothesis: "H1" }, "Name one thing"],
])("%j is refused, and leaves no thread", async (input, message) => {
  const { comment, threads } = await documentWith();
  await expect(comment(input)).rejects.toThrow(message);
  expect(await threads()).toEqual([]);
});

test("a text past the limit takes comments on the whole only", async () => {
  const { comment } = await documentWith("word ".repeat(MAX_PAGE_CHARACTERS / 5 + 1));
  await expect(comment({ body: "x", quote: { text: "word" } })).rejects.toMatchObject({ code: "too_large" });
  await expect(comment({ body: "Too long" })).resolves.toBeDefined();
});
