import { once } from "node:events";
import { expect, test, vi } from "vitest";
import { z } from "zod";
import { db, transaction } from "../db/client";
import { execute, query, queryOne } from "../db/sql";
import { useDatabase } from "@/lib/testing/database";
import { skipAllWaits } from "@/lib/testing/skip-wait";
import { countLiveWorkers } from "./heartbeat";
import { continuation, defineJob, enqueue, handle, mayContinue } from "./queue";
import { startWorker } from "./worker";

useDatabase();

const job = (name, lane) => defineJob({ name, lane, payload: z.looseObject({}) });

test("runs 20 jobs at once, aborts them on shutdown, and the next worker runs them again", async () => {
  const wait = job("wait", "model");
  let running = 0;
  const first = await startWorker([
    handle(wait, async (_, { signal }) => {
      running++;
      await once(signal, "abort");
      signal.throwIfAborted();
    }),
  ]);
  for (let n = 0; n < 20; n++) await enqueue(wait, { n });
  await expect.poll(() => running).toBe(20);
  await first.stop();
  await skipAllWaits();

  const attempts = [];
  const second = await startWorker([handle(wait, async (_, { attempt }) => void attempts.push(attempt))]);
  await expect.poll(() => attempts).toEqual(Array(20).fill(2));
  await second.stop();
});

test("runs a short job while every slot waits for a model, and counts as one worker", async () => {
  vi.stubEnv("SWARMBOARD_CONCURRENCY", "2");
  const [stream, hook] = [job("stream", "model"), job("hook")];
  const seen = [];
  const worker = await startWorker([
    handle(stream, async (_, { signal }) => void (seen.push("stream"), await once(signal, "abort"))),
    handle(hook, async () => void seen.push("hook")),
  ]);
  for (let n = 0; n < 3; n++) await enqueue(stream, { n });
  await expect.poll(() => seen).toEqual(["stream", "stream"]);
  await enqueue(hook, {});
  await expect.poll(() => seen).toEqual(["stream", "stream", "hook"]);
  expect(await countLiveWorkers()).toBe(1);
  await worker.stop();
  await execute`DELETE FROM graphile_worker._private_jobs`;
});

test("a job goes on with other work unless one is waiting, and that work survives its worker", async () => {
  vi.stubEnv("SWARMBOARD_CONCURRENCY", "1");
  const step = job("step", "model");
  const seen = [];
  const first = await startWorker([
    handle(step, async ({ n }, { signal }) => {
      seen.push(n);
      await once(signal, "abort");
      signal.throwIfAborted();
    }),
  ]);
  await enqueue(step, { n: 1 }, { key: "1" });
  await expect.poll(() => seen).toEqual([1]);
  expect(await queryOne`SELECT ${mayContinue("1")} AS may`).toEqual({ may: true });
  await execute`${continuation("1", { key: "2", payload: { n: 2 } })}`;
  await enqueue(step, { n: 3 }, { key: "3" });
  expect(await queryOne`SELECT ${mayContinue("2")} AS may`).toEqual({ may: false });
  await first.stop();
  await skipAllWaits();

  const second = await startWorker([handle(step, async ({ n }) => void seen.push(n))]);
  await expect.poll(() => seen.toSorted()).toEqual([1, 2, 3]);
  await second.stop();
});

test("runs a delayed job, and none from a transaction that was rolled back", async () => {
  const note = job("note");
  const seen = [];
  const worker = await startWorker([handle(note, async ({ n }) => void seen.push(n))]);
  await expect(
    transaction(() => enqueue(note, { n: 1 }).then(() => Promise.reject(new Error("no")))),
  ).rejects.toThrow();
  await enqueue(note, { n: 2 }, { runAt: new Date(Date.now() + 300) });
  await expect.poll(() => seen).toEqual([2]);
  await worker.stop();
});

test("takes over a silent worker's job and one that it never received, and leaves alone those under way", async () => {
  const orphan = job("orphan");
  const seen = [];
  const worker = await startWorker([
    handle(orphan, async ({ name }, { signal }) => {
      seen.push(name);
      if (name === "under way") await once(signal, "abort");
    }),
  ]);
  await enqueue(orphan, { name: "under way" });
  await expect.poll(() => seen).toEqual(["under way"]);

  const { id: self } = await db().worker.findFirstOrThrow();
  await transaction(async () => {
    await db().worker.create({ data: { id: "live", seenAt: new Date(Date.now() + 3_600_000) } });
    for (const [name, key] of Object.entries({ silent: "silent", live: "live", dropped: self }))
      await enqueue(orphan, { name }, { key });
    await execute`
      UPDATE graphile_worker._private_jobs
      SET locked_by = coalesce(locked_by, key), locked_at = now() - interval '1 minute'`;
  });
  await expect.poll(() => seen.toSorted()).toEqual(["dropped", "silent", "under way"]);
  await worker.stop();
  expect(seen).toHaveLength(3);
  expect(await query`SELECT locked_by FROM graphile_worker.jobs`).toEqual([{ locked_by: "live" }]);
});
