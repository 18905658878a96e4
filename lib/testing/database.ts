import { afterAll, beforeAll, test } from "vitest";
import { disconnect } from "@/lib/core/db/client";
import type { JobHandler } from "@/lib/core/jobs/queue";
import { startWorker } from "@/lib/core/jobs/worker";
import { reusableDatabase } from "./reusable-database";

const inThisProcess = test.extend("database", { scope: "worker" }, ({}, { onCleanup }) => {
  const database = reusableDatabase();
  onCleanup(database.stop);
  return database;
});

/** Gives this test file an empty, migrated database. Call it first, at the top level. */
export function useDatabase(): void {
  inThisProcess.beforeAll(async ({ database }) => void (process.env.DATABASE_URL = await database.emptied()));
  afterAll(() => disconnect());
}

/** Runs the registry's jobs, or those given, in this process. Call it after `useDatabase`. */
export function useWorker(handlers?: JobHandler[]) {
  let worker: Awaited<ReturnType<typeof startWorker>> | undefined;
  const start = async () =>
    void (worker = await startWorker(handlers ?? (await import("@/lib/server/jobs")).jobs));
  const stop = async () => worker?.stop();
  beforeAll(start);
  afterAll(stop);
  return { start, stop, restart: () => stop().then(start) };
}
