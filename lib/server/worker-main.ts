import { jobs } from "./jobs";
import { startWorker } from "@/lib/core/jobs/worker";
import { log } from "@/lib/core/log";
import { runAsChild } from "@/lib/core/processes/run-as-child";

await runAsChild(async () => {
  const worker = await startWorker(jobs);
  worker.stopped.catch((error: unknown) => {
    log.error("The worker has stopped", { error });
    process.exit(1);
  });
  return worker.stop;
});
