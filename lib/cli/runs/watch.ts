import { AppError } from "@/lib/core/errors";
import { getRun } from "@/lib/runs/contracts";
import { followEvents } from "@/lib/runs/follow-events";
import { plural } from "@/lib/core/text";
import { remote } from "../remote";
import { eventPrinter } from "./print-events";

/** The agents' text goes to `output`, and what happens around it to standard error. */
export async function watchRun(run: string, output: NodeJS.WritableStream): Promise<void> {
  const client = remote();
  await client.call(getRun, { run });
  const { print, say } = eventPrinter(run, output);
  let lost = false;
  const place = { run, cursor: { after: 0, ended: false }, signal: new AbortController().signal };
  await followEvents(client, place, {
    onEvent: print,
    onConnection(connection) {
      if (connection === "reconnecting" && !lost) say("The connection is lost. Trying again…");
      lost = connection === "reconnecting";
    },
  });

  const { status, spend, stages } = await client.call(getRun, { run });
  const failed = stages.find((stage) => stage.status === "failed");
  if (failed)
    throw new AppError("upstream", `The run failed. To go on: swarmboard retry ${run} ${failed.id}`);
  if (status === "cancelled") throw new AppError("conflict", "The run was cancelled.");
  say(
    `Done: ${plural(spend.tokens, "token")}${spend.cost === null ? "" : `, about $${spend.cost.toFixed(2)}`}.`,
  );
}
