import { beforeAll, expect, test } from "vitest";
import { setProjectAccess } from "@/lib/accounts/contracts";
import { execute } from "@/lib/core/db/sql";
import { deleteFile } from "@/lib/projects/documents/contracts";
import { indexOldComments } from "@/lib/projects/search/comments";
import { listTasks, searchTasks } from "@/lib/projects/tasks/contracts";
import { restClient } from "@/lib/testing/api";
import { useDatabase } from "@/lib/testing/database";
import { addTeam } from "@/lib/testing/people";
import { projectWithTask } from "@/lib/testing/runs";
import { TASK_FOLDER } from "@/lib/testing/small-swarm";
import { deleteComment, editComment, replyToThread, searchComments, startThread } from "./contracts";

useDatabase();

const path = `${TASK_FOLDER}/notes.md`;
let rex, vic;
beforeAll(async () => void ({ rex, vic } = await addTeam()));

async function discussed(body) {
  const { slug: project } = await projectWithTask({ [path]: "# Notes\n" });
  const thread = await rex.call(startThread, { project, path, body });
  const counts = (q) =>
    Promise.all(
      [searchComments, listTasks, searchTasks].map(
        async (search) => (await vic.call(search, { project, q })).items.length,
      ),
    );
  return { project, thread, counts };
}

test("a comment is found as it is worded now, until it or its file is deleted", async () => {
  const { project, thread, counts } = await discussed("First.\nAsk the Zürich office");
  expect((await vic.call(searchComments, { project, q: "zurich" })).items).toMatchObject([
    {
      href: thread.href,
      parts: [{ text: "Ask the " }, { text: "Zürich", match: true }, { text: " office" }],
    },
  ]);
  const { id: comment } = await rex.call(replyToThread, { project, thread: thread.id, body: "Or Geneva" });
  expect(await counts("geneva")).toEqual([1, 1, 1]);
  await rex.call(editComment, { project, comment, body: "Or Lausanne" });
  expect([await counts("geneva"), await counts("lausanne")]).toEqual([
    [0, 0, 0],
    [1, 1, 1],
  ]);
  await rex.call(deleteComment, { project, comment });
  expect(await counts("lausanne")).toEqual([0, 0, 0]);
  await restClient().call(deleteFile, { project, path });
  expect(await counts("zurich")).toEqual([0, 0, 0]);
});

test("comments from before an upgrade are found, but not by those who cannot see their project", async () => {
  const { project, counts } = await discussed("缓存失效策略");
  await execute`UPDATE "Comment" SET words = NULL`;
  await indexOldComments();
  expect(await counts("失效")).toEqual([1, 1, 1]);

  await restClient().call(setProjectAccess, { project, restricted: true, memberIds: [] });
  expect((await vic.call(searchTasks, { q: "失效" })).items).toEqual([]);
  const { slug: other } = await projectWithTask();
  expect((await vic.call(searchComments, { project: other, q: "失效" })).items).toEqual([]);
});
