import { setFlagsFromString } from "node:v8";
import { jobs } from "./jobs";
import { startWorker } from "@/lib/core/jobs/worker";
import { log } from "@/lib/core/log";
import { WORKER_FLAGS } from "@/lib/core/processes/compiler-flags";
import { runAsChild } from "@/lib/core/processes/run-as-child";

for (const flag of WORKER_FLAGS) setFlagsFromString(flag);

await runAsChild(async () => {
  const worker = await startWorker(jobs);
  worker.stopped.catch((error: unknown) => {
    log.error("The worker has stopped", { error });
    process.exit(1);
  });
  return worker.stop;
});
