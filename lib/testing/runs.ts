import { afterAll, beforeAll, beforeEach } from "vitest";
import type { InputOf } from "@/lib/core/api/contract";
import { SYSTEM } from "@/lib/core/actor";
import { db } from "@/lib/core/db/client";
import { findDocument } from "@/lib/projects/documents/read-documents";
import { writeDocuments } from "@/lib/projects/documents/write-documents";
import { getRun, startRun } from "@/lib/runs/contracts";
import type { RunStatus } from "@/lib/runs/events";
import { DEFAULT_RULE, setGateRule } from "@/lib/runs/gates/contracts";
import { as, restClient } from "./api";
import { presetScript, startModelServer, type ModelServer } from "./model-server";
import { readEvents, readView } from "./run-events";
import { smallSwarm, TASK_FILES } from "./small-swarm";
import { untilStatus } from "./until-status";

/** Makes a loopback server this test file's providers. Its script and calls start afresh for each test. */
export function useModelServer(): ModelServer {
  const model = {} as ModelServer;
  beforeAll(async () => {
    const server = await startModelServer((call) => model.script(call));
    Object.assign(model, server, { script: presetScript });
    Object.assign(process.env, server.env, server.vendorEnv);
  });
  beforeEach(() => {
    model.script = presetScript;
    model.calls.length = 0;
  });
  afterAll(() => model.close());
  return model;
}

type Caller = { call: ReturnType<typeof as> };
type Origin = Parameters<typeof writeDocuments>[2]["origin"];

let projects = 0;

/** A project with the task T-1, and the ways in which a test runs swarms on it, all through REST. */
export async function projectWithTask(files: Record<string, string> = {}) {
  const slug = `runs-${++projects}`;
  const project = await db().project.create({ data: { slug, name: slug } });
  const write = (texts: Record<string, string>, origin: Origin = "edit") =>
    writeDocuments(
      project,
      Object.entries(texts).map(([path, content]) => ({ path, content })),
      { author: SYSTEM, origin },
    );
  await write({ ...TASK_FILES, ...files });

  type Request = Partial<InputOf<typeof startRun>>;
  const start = async (request: Request = {}, { call }: Caller = restClient()) => {
    const input = { project: slug, task: "T-1", swarm: "research", model: "compatible:small", ...request };
    return (await call(startRun, input)).id;
  };
  return {
    ...project,
    write,
    start,
    startSmall: (swarm: Parameters<typeof smallSwarm>[0] = {}, request: Request = {}, by?: Caller) =>
      start({ swarmSource: smallSwarm(swarm), ...request }, by),
    /** For every gate, unless the rule names a swarm or a stage. */
    setRule: (rule: Partial<InputOf<typeof setGateRule>>) =>
      as()(setGateRule, { project: slug, swarm: "*", stage: "*", ...DEFAULT_RULE, ...rule }),
    read: async (path: string) => (await findDocument(project.id, path))?.text,
  };
}

/** Waits until the run has this status, and returns it. */
export function reach(run: string, status: RunStatus) {
  const stored = () => db().run.findUnique({ where: { id: run }, select: { status: true } });
  return untilStatus(status, stored, () => restClient().call(getRun, { run }));
}

export const eventsOf = (run: string, after = 0) => readEvents(restClient(), run, after);

export const viewOf = (run: string) => readView(restClient(), run);
