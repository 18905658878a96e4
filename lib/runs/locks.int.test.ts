import { describe, expect, test } from "vitest";
import { SYSTEM } from "@/lib/core/actor";
import { db, transaction } from "@/lib/core/db/client";
import { execute } from "@/lib/core/db/sql";
import { lockRow } from "@/lib/core/db/locks";
import { deleteProject } from "@/lib/projects/contracts";
import { deleteDocuments, lockingDocuments } from "@/lib/projects/documents/write-documents";
import { refreshTasks } from "@/lib/projects/tasks/refresh-tasks";
import { restClient } from "@/lib/testing/api";
import { useDatabase } from "@/lib/testing/database";
import { projectWithTask } from "@/lib/testing/runs";
import { TASK_FILES, TASK_FOLDER } from "@/lib/testing/small-swarm";
import { submitReply } from "./contracts";
import { changeRun } from "./machine/change-run";

useDatabase();

const api = restClient();
const startByHand = (project) => project.startSmall({}, { model: "hand" });

test("a long reply, which is parsed outside the locks, is taken and written once", async () => {
  const project = await projectWithTask();
  const run = await startByHand(project);
  const text = `# Notes\n\n${"A remark.\n".repeat(1000)}`;
  const { stages } = await api.call(submitReply, { run, stage: "look", text });
  expect(stages.map(({ status, attempt }) => `${status} ${attempt}`)).toEqual([
    "done 1",
    "waiting 1",
    "queued 0",
  ]);
  expect((await project.read(`${TASK_FOLDER}/research/iter1/1_look.md`)).trim()).toBe(text.trim());
  expect(await db().activity.count({ where: { runId: run, type: "reply.submitted" } })).toBe(1);
});

/** Opens a transaction, which stops where it calls `pause` until `resume` is called. */
async function paused(open) {
  let reached, resume;
  const hasPaused = new Promise((resolve) => (reached = resolve));
  const resumed = new Promise((resolve) => (resume = resolve));
  const ended = open(() => (reached(), resumed));
  await hasPaused;
  return { resume: () => (resume(), ended) };
}

const waitersReach = (count) =>
  expect
    .poll(
      () => execute`
        SELECT FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'`,
    )
    .toBe(count);

// The embedded database runs one transaction at a time.
describe.runIf(process.env.TEST_DATABASE_URL)("on a PostgreSQL server", () => {
  test("a run starts while the project's documents are locked", async () => {
    const project = await projectWithTask();
    const writer = await paused((pause) => lockingDocuments(project, pause));
    await expect(startByHand(project).finally(writer.resume)).resolves.toBeTypeOf("string");
  });

  test("deleting a project waits for a run that is about to write a file, and later changes find it gone", async () => {
    const project = await projectWithTask();
    const run = await startByHand(project);
    const writer = await paused((pause) =>
      changeRun(run, () => pause().then(() => project.write({ "notes.md": "Text." }))),
    );
    const deleting = api.call(deleteProject, { project: project.slug });
    await waitersReach(1);
    const late = Promise.allSettled([
      api.call(submitReply, { run, stage: "look", text: "Text." }),
      startByHand(project),
      project.write({ "late.md": "Text." }),
    ]);
    await waitersReach(4);
    await Promise.all([writer.resume(), deleting]);
    expect((await late).map(({ reason }) => reason.code)).toEqual(Array(3).fill("not_found"));
    expect(await db().run.count({ where: { id: run } })).toBe(0);
  });

  test("a task on which a run is starting is archived, not deleted, when its last file goes", async () => {
    const project = await projectWithTask();
    const { id } = await db().task.findFirstOrThrow({ where: { projectId: project.id } });
    const starter = await paused((pause) => transaction(() => lockRow("Task", id).then(pause)));
    await transaction(async () => {
      await deleteDocuments(project, Object.keys(TASK_FILES), SYSTEM);
      await db().document.updateMany({ where: { taskId: id }, data: { taskId: null } });
      await refreshTasks(project.id, [{ taskId: id, kind: "hl" }], SYSTEM);
    }).finally(starter.resume);
    expect(await db().task.findUnique({ where: { id } })).toMatchObject({ archivedAt: expect.any(Date) });
  });
});
