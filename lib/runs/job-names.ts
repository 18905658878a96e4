import { z } from "zod";
import { defineJob } from "@/lib/core/jobs/queue";

export const attemptJob = defineJob({
  name: "runAttempt",
  lane: "model",
  payload: z.object({ attempt: z.string() }),
});

/** How long the events of a run that has ended stay as they are. */
export const COMPACT_AFTER_MS = 3_600_000;

export const compactionJob = defineJob({ name: "compactRun", payload: z.object({ run: z.string() }) });

export const sweepJob = defineJob({ name: "sweepRuns", payload: z.object({}), cron: "* * * * *" });
