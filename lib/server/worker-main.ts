import { jobs } from "@/lib/jobs/registry";
import { startWorker } from "@/lib/jobs/worker";
import { log } from "@/lib/log";
import { runAsChild } from "@/lib/processes/run-as-child";

await runAsChild(async () => {
  const worker = await startWorker(jobs);
  worker.stopped.catch((error: unknown) => {
    log.error("The worker has stopped", { error });
    process.exit(1);
  });
  return worker.stop;
});
