import { handle, type JobHandler } from "@/lib/core/jobs/queue";
import { advanceJob, judgeJob, sweepJob } from "./job-names";
import { judgePair } from "./judging/judge-pair";
import { advanceExperiment, sweepExperiments } from "./work/advance-experiment";

export const jobs: JobHandler[] = [
  handle(advanceJob, ({ experiment }) => advanceExperiment(experiment)),
  handle(judgeJob, judgePair),
  handle(sweepJob, sweepExperiments),
];
