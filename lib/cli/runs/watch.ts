import { AppError } from "@/lib/core/errors";
import { getRun } from "@/lib/runs/contracts";
import type { RunEvent } from "@/lib/runs/events";
import { followEvents } from "@/lib/runs/follow-events";
import { plural } from "@/lib/core/text";
import { printable, tell } from "../output";
import { remote } from "../remote";

/** The agents' text goes to `output`, and what happens around it to standard error. */
export async function watchRun(run: string, output: NodeJS.WritableStream): Promise<void> {
  const client = remote();
  await client.call(getRun, { run });
  let midLine = false;
  let speaker: string | undefined;
  let lost = false;
  const attempts = new Map<string, number>();
  const joined = new Set<string>();
  const say = (line: string) => {
    if (midLine) output.write("\n");
    midLine = false;
    tell(line);
  };

  const place = { run, cursor: { after: 0, ended: false }, signal: new AbortController().signal };
  await followEvents(client, place, {
    onEvent(event) {
      if (event.type === "attempt.started") attempts.set(event.stage, event.attempt);
      const line = describe(run, event, attempts);
      if (line) say(line);
      if (event.type === "attempt.started") speaker = event.stage;
      if (event.type === "attempt.started" && event.reason === "joined") joined.add(event.stage);
      // Joined items have been printed one by one.
      if (event.type !== "output" || joined.has(event.stage)) return;
      if (speaker !== event.stage) say(`── ${(speaker = event.stage)}, continued`);
      output.write(printable(event.text));
      midLine = !event.text.endsWith("\n");
    },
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

export const unsavedAdvice = (run: string, stage: string, why: string | null) =>
  `Its file is not saved. ${why} To decide: swarmboard settle ${run} ${stage}`;

function describe(run: string, event: RunEvent, attempts: Map<string, number>): string | undefined {
  switch (event.type) {
    case "attempt.started":
      if (event.reason !== "first")
        return `── ${event.stage} (${event.reason}${event.by ? `, ${event.by}` : ""}), attempt ${event.attempt}`;
      return [
        `── ${event.stage}`,
        ...event.context.flatMap(({ state, label, note }) =>
          state === "missing" ? `${label} is missing. ${note}` : [],
        ),
      ].join("\n");
    case "tool.called":
      return `${event.stage} calls ${event.tool} ${event.input.slice(0, 200)}`;
    case "attempt.resumed":
      return `${event.stage} goes on from ${plural(event.calls.length, "earlier tool call")}`;
    case "tool.dropped":
      return `${event.stage}: a tool result was ${event.kept ? "shortened" : "dropped"} to fit the context window`;
    case "attempt.ended":
      return event.flags.map(({ message }) => `${event.stage}: ${message}`).join("\n");
    case "file.written":
      return `Wrote ${event.path}`;
    case "stage.status":
      if (event.waitingFor === "gate") {
        const attempt = attempts.get(event.stage) ?? 1;
        const command = `swarmboard gate ${run} ${event.stage} approve${attempt > 1 ? ` --attempt ${attempt}` : ""}`;
        const waits = `${event.stage} waits at its gate: ${command}`;
        return event.message ? `${event.stage}: ${event.message}\n${waits}` : waits;
      }
      if (event.waitingFor === "file")
        return `${event.stage}: ${unsavedAdvice(run, event.stage, event.message)}`;
      if (event.waitingFor === "limit")
        return `${event.stage}: ${event.message} To do so: swarmboard items ${run} ${event.stage} --start COUNT`;
      if (event.waitingFor === "reply") return `${event.stage} waits for its reply.`;
      return event.message ? `${event.stage}: ${event.message}` : undefined;
    default:
      return undefined;
  }
}
