import { runAsChild } from "@/lib/core/processes/run-as-child";
import { startWeb } from "./web";

await runAsChild(() => {
  const [host = "", port] = process.argv.slice(2);
  return startWeb({ host, port: Number(port) });
});
