import type { Client } from "@/lib/core/api/client";
import { followRun } from "@/lib/runs/contracts";
import { applyEvent, EMPTY_RUN } from "@/lib/runs/view";

/** Every event after a number, to the run's end. */
export async function readEvents(client: Client, run: string, after = 0) {
  const events = [];
  for await (const event of client.stream(followRun, { run, after })) events.push(event);
  return events;
}

/** What a viewer sees once the run has ended. */
export const readView = async (client: Client, run: string) =>
  (await readEvents(client, run)).map(({ data }) => data).reduce(applyEvent, EMPTY_RUN);
