import { countLiveWorkers } from "@/lib/core/jobs/heartbeat";

const HEADERS = { "cache-control": "no-store" };

/** 200 while this process can reach the database. Without a worker it still serves, and runs stay queued. */
export async function health(): Promise<Response> {
  try {
    return Response.json({ status: "ok", workers: await countLiveWorkers() }, { headers: HEADERS });
  } catch {
    return Response.json(
      { status: "unavailable", reason: "The database cannot be reached." },
      { status: 503, headers: HEADERS },
    );
  }
}
