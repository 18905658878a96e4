import { plural } from "@/lib/core/text";
import type { RunEvent } from "@/lib/runs/events";
import { applyEvent, EMPTY_RUN, type StageView } from "@/lib/runs/view";
import { printable, tell } from "../output";
import { describeCounts } from "@/lib/runs/sources/counts";

/** Writes the agents' text to `output`, and tells what happens around it. */
export function eventPrinter(run: string, output: Pick<NodeJS.WritableStream, "write">) {
  let view = EMPTY_RUN;
  let midLine = false;
  let speaker: string | undefined;

  function say(line: string) {
    if (midLine) output.write("\n");
    midLine = false;
    tell(line);
  }

  function write(text: string) {
    output.write(printable(text));
    midLine = !text.endsWith("\n");
  }

  function print(event: RunEvent) {
    view = applyEvent(view, event);
    const stage = "stage" in event ? view.stages[view.places.get(event.stage) ?? -1] : undefined;
    if (!stage) return;
    const attempt = stage.attempts.at(-1);
    // Many items write at once, so each is printed whole when it has ended.
    if (stage.item && event.type === "attempt.started") return;
    if (stage.item && event.type === "attempt.ended" && attempt?.status === "done") {
      say(`── ${(speaker = stage.id)}: ${stage.item.label}`);
      write(attempt.output);
    }
    const line = describe(run, event, stage);
    if (line) say(line);
    if (event.type === "attempt.started") speaker = stage.id;
    if (event.type !== "output" || stage.item || attempt?.reason === "joined") return;
    if (speaker !== stage.id) say(`── ${(speaker = stage.id)}, continued`);
    write(event.text);
  }

  return { print, say };
}

/** The commands that pass the gate. Where a person must choose, a plain approval would be refused. */
function approvals(run: string, { id, attempts, flow, outcome, repeats }: StageView): string {
  const attempt = attempts.at(-1)?.number ?? 1;
  const command = `swarmboard gate ${run} ${id} approve${attempt > 1 ? ` --attempt ${attempt}` : ""}`;
  if (!flow?.outcomes || repeats !== null) return ` ${command}`;
  const outcomes = flow.outcomes.map((name) => `--outcome ${/^\w+$/.test(name) ? name : `"${name}"`}`);
  return [...(outcome ? ["--another-round"] : []), ...outcomes]
    .map((flag) => `\n  ${command} ${flag}`)
    .join("");
}

export const unsavedAdvice = (run: string, stage: string, why: string | null) =>
  `Its file is not saved. ${why} To decide: swarmboard settle ${run} ${stage}`;

function describe(run: string, event: RunEvent, stage: StageView): string | undefined {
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
      return [
        ...(event.evidence ? [describeCounts(event.evidence)] : []),
        ...event.flags.map(({ message }) => message),
      ]
        .map((line) => `${event.stage}: ${line}`)
        .join("\n");
    case "file.written":
      return `Wrote ${event.path}`;
    case "stage.status":
      if (event.waitingFor === "gate") {
        const waits = `${event.stage} waits at its gate:${approvals(run, stage)}`;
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
