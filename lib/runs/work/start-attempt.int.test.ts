import { afterEach, expect, test, vi } from "vitest";
import { db } from "@/lib/core/db/client";
import { query } from "@/lib/core/db/sql";
import { restClient } from "@/lib/testing/api";
import { useDatabase, useWorker } from "@/lib/testing/database";
import { eventsOf, projectWithTask, reach, useModelServer } from "@/lib/testing/runs";
import { stageOf } from "@/lib/testing/small-swarm";
import { cancelRun } from "../contracts";
import { changeRun } from "../machine/change-run";
import { LockedRun } from "../machine/locked-run";
import * as prompts from "../machine/prompts";

useDatabase();
const model = useModelServer();
useWorker();
afterEach(() => vi.restoreAllMocks());

const { promptOf } = prompts;
const STAGES = ["look", "doubt"];
const replyOf = (stage) =>
  `# Notes\n\nThe stage ${stage} has found something that is long enough to be referred to.\n`;
const statusesOf = async (runId) =>
  (await db().runStage.findMany({ where: { runId }, orderBy: { position: "asc" } })).map(
    ({ status }) => status,
  );

/** Starts a run, and calls `meanwhile` when its first stage has ended in the worker's memory alone. */
async function startWith(meanwhile, request = {}) {
  model.script = (call) => [replyOf(stageOf(call))];
  const once = vi.fn().mockImplementationOnce(meanwhile);
  vi.spyOn(prompts, "promptOf").mockImplementation(async (run, stage, ...rest) => {
    if (stage.id === "doubt") await once(run.row.id);
    return promptOf(run, stage, ...rest);
  });
  return (await projectWithTask()).startSmall({ stages: STAGES }, request);
}

/** Calls `meanwhile` just before the write that ends the first stage. Returns what the write would have stored. */
function beforeSharedWrite(meanwhile) {
  const { saveIfUnchanged } = LockedRun.prototype;
  const once = vi.fn().mockImplementationOnce(meanwhile);
  vi.spyOn(LockedRun.prototype, "saveIfUnchanged").mockImplementation(async function () {
    if (this.stage("look").status === "done") await once(this.row.id, () => saveIfUnchanged.call(this));
    return saveIfUnchanged.call(this);
  });
  return once;
}

async function expectEachOnce(run) {
  await reach(run, "done");
  expect(model.calls.map(stageOf)).toEqual(STAGES);
  expect(model.calls[1].all).toContain("The stage look has found");
  const events = await eventsOf(run);
  expect(events.map(({ id }) => id)).toEqual(events.map((_, index) => index + 1));
  expect(events.filter(({ data }) => data.type === "gate.decided")).toHaveLength(2);
}

test.each(["multi", "single"])(
  "a prompt made before its input is stored is the one made afterwards: %s",
  async (execution) => {
    const run = await startWith(() => {}, { execution });
    await expectEachOnce(run);
    const stored = await LockedRun.peek(run);
    const stage = stored.stage("doubt");
    expect((await stored.latestAttempt(stage)).prompt.messages).toEqual(
      (await prompts.firstPrompt(stored, stage)).stored.messages,
    );
  },
);

test("a stage is seen to end although the next one's prompt takes long", async () => {
  await expectEachOnce(
    await startWith((run) => expect.poll(() => statusesOf(run)).toEqual(["done", "queued"])),
  );
});

test("a prompt that fails costs the stage before it nothing", async () => {
  const run = await startWith(() => Promise.reject(new Error("A passing fault.")));
  await expect.poll(() => statusesOf(run)).toEqual(["done", "queued"]);
  await expect
    .poll(
      () =>
        query`UPDATE graphile_worker._private_jobs SET run_at = now() WHERE last_error IS NOT NULL RETURNING id`,
    )
    .toHaveLength(1);
  await expectEachOnce(run);
});

test("the stage ends under the lock if someone else has changed the run meanwhile", async () => {
  const changed = beforeSharedWrite((id) => changeRun(id, ({ row }) => void (row.tokenBudget = 1_000_000)));
  const run = await startWith(() => {});
  await expectEachOnce(run);
  expect(changed).toHaveBeenCalled();
  expect(await db().run.findUnique({ where: { id: run } })).toMatchObject({ tokenBudget: 1_000_000 });
});

test("a cancel meanwhile stands, the reply is counted, and the next stage is never asked", async () => {
  beforeSharedWrite((run) => restClient().call(cancelRun, { run }));
  const run = await startWith(() => {});
  await expect.poll(async () => (await db().run.findUnique({ where: { id: run } })).outputTokens).toBe(20);
  expect(await statusesOf(run)).toEqual(["cancelled", "cancelled"]);
  expect(await db().attempt.count({ where: { runId: run } })).toBe(1);
  expect(model.calls).toHaveLength(1);
});

test.each([
  ["before", async () => {}],
  ["after", (save) => save()],
])("a connection that breaks %s the write is committed has no stage asked twice", async (_, reached) => {
  beforeSharedWrite((_, save) =>
    reached(save).then(() => Promise.reject(new Error("Connection terminated"))),
  );
  await expectEachOnce(await startWith(() => {}));
});
