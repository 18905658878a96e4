import { handle, type JobHandler } from "@/lib/core/jobs/queue";
import { prunePendingSources } from "./framing/pending-sources";
import { attemptJob, compactionJob, sweepJob } from "./job-names";
import { compactEvents } from "./log/compact-events";
import { runAttempts } from "./work/run-attempt";
import { sweepRuns } from "./work/sweep-runs";

export const jobs: JobHandler[] = [
  handle(attemptJob, ({ attempt }, { signal }) => runAttempts(attempt, signal)),
  handle(compactionJob, ({ run }) => compactEvents(run)),
  handle(sweepJob, sweepRuns),
  prunePendingSources,
];
