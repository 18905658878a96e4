import { rmSync } from "node:fs";
import { runAsChild } from "@/lib/core/processes/run-as-child";
import { serveDatabase } from "./serve";

async function start() {
  const [dataDir = "", socketDir = ""] = process.argv.slice(2);
  const close = await serveDatabase({ dataDir, socketDir });
  return async () => {
    await close();
    rmSync(socketDir, { recursive: true, force: true });
  };
}

// A signal to the whole process group must not take the database away from those who are still finishing.
await runAsChild(start, { stopsOnSigterm: false });
