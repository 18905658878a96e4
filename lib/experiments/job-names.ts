import { z } from "zod";
import { defineJob, enqueue } from "@/lib/core/jobs/queue";

export const advanceJob = defineJob({
  name: "advanceExperiment",
  payload: z.object({ experiment: z.string() }),
});

export const judgeJob = defineJob({
  name: "judgeExperimentPair",
  lane: "model",
  payload: z.object({ pairId: z.string(), judge: z.string() }),
});

export const sweepJob = defineJob({ name: "sweepExperiments", payload: z.object({}), cron: "* * * * *" });

export const scheduleAdvance = (experiment: string, afterMs = 0) =>
  enqueue(
    advanceJob,
    { experiment },
    { key: `experiment:${experiment}`, runAt: afterMs ? new Date(Date.now() + afterMs) : undefined },
  );
