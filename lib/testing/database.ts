import { afterAll, beforeAll } from "vitest";
import { disconnect } from "@/lib/core/db/client";
import type { JobHandler } from "@/lib/core/jobs/queue";
import { startWorker } from "@/lib/core/jobs/worker";
import { freshDatabase } from "./fresh-database";

/** Gives this test file a migrated database of its own. Call it first, at the top level. */
export function useDatabase(): void {
  let database: Awaited<ReturnType<typeof freshDatabase>> | undefined;
  beforeAll(async () => {
    database = await freshDatabase();
    process.env.DATABASE_URL = database.url;
  });
  afterAll(async () => {
    await disconnect();
    await database?.stop();
  });
}

/** Runs the registry's jobs, or those given, in this process. Call it after `useDatabase`. */
export function useWorker(handlers?: JobHandler[]): void {
  let worker: Awaited<ReturnType<typeof startWorker>> | undefined;
  beforeAll(
    async () => void (worker = await startWorker(handlers ?? (await import("@/lib/server/jobs")).jobs)),
  );
  afterAll(() => worker?.stop());
}
