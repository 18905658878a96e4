import { setTimeout as sleep } from "node:timers/promises";
import type { Client } from "@/lib/core/api/client";
import { toBase64 } from "@/lib/projects/documents/base64";
import { importFiles } from "@/lib/transfer/contracts";
import { createProject } from "@/lib/projects/contracts";
import { startRun } from "@/lib/runs/contracts";
import type { RunEvent } from "@/lib/runs/events";
import { followEvents } from "@/lib/runs/follow-events";
import { smallSwarm, TASK_FILES } from "./small-swarm";

/** A project with the task T-1. Returns the way to start a small swarm on it, which resolves with the run's id. */
export async function prepareRun(api: Client, project: string, swarm: Parameters<typeof smallSwarm>[0] = {}) {
  const files = Object.entries(TASK_FILES).map(([path, text]) => ({
    path,
    content: toBase64(Buffer.from(text)),
  }));
  await api.call(createProject, { slug: project, name: project });
  await api.call(importFiles, { project, files });
  const request = {
    project,
    task: "T-1",
    swarm: "small",
    model: "compatible:small",
    swarmSource: smallSwarm(swarm),
  };
  return async () => (await api.call(startRun, request)).id;
}

/** Follows a run as a browser does, reconnecting when it must. `ended` resolves when the run has. */
export function watchRun(api: Client, run: string, onEvent?: (event: RunEvent) => void) {
  const events: (RunEvent & { id: number })[] = [];
  const connections: string[] = [];
  const cursor = { after: 0, ended: false };
  const ended = followEvents(
    api,
    { run, cursor, signal: new AbortController().signal },
    {
      onEvent(event) {
        events.push({ ...event, id: cursor.after });
        onEvent?.(event);
      },
      onConnection: (state) => void (connections.at(-1) !== state && connections.push(state)),
    },
  );
  const outputs = () => events.filter((event) => event.type === "output");
  return {
    events,
    connections,
    ended,
    /** The output of the stage's last attempt. */
    textOf(stage: string) {
      const pieces = outputs().filter((piece) => piece.stage === stage);
      return pieces.flatMap(({ attempt, text }) => (attempt === pieces.at(-1)?.attempt ? text : [])).join("");
    },
  };
}

export const isHealthy = (url: string) =>
  fetch(`${url}/api/health`, { signal: AbortSignal.timeout(5000) }).then(
    ({ ok }) => ok,
    () => false,
  );

/** A model's script that says "first ", goes on with "more " until it is released, and ends with "last". */
export function heldReply() {
  let isHeld = true;
  return {
    release: () => void (isHeld = false),
    async *script() {
      yield "first ";
      while (isHeld) yield sleep(100, "more ");
      yield "last";
    },
  };
}
