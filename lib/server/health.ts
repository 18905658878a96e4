import { isDatabaseBusy } from "@/lib/core/api/explain-error";
import { countLiveWorkers } from "@/lib/core/jobs/heartbeat";

const HEADERS = { "cache-control": "no-store" };

/** 200 while this process can reach the database. Without a worker it still serves, and runs stay queued. */
export async function health(): Promise<Response> {
  try {
    return Response.json({ status: "ok", workers: await countLiveWorkers() }, { headers: HEADERS });
  } catch (error) {
    return Response.json(
      {
        status: "unavailable",
        reason: isDatabaseBusy(error) ? "The database is busy." : "The database cannot be reached.",
      },
      { status: 503, headers: HEADERS },
    );
  }
}
