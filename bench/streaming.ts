import { setTimeout as sleep } from "node:timers/promises";
import type { Client } from "@/lib/core/api/client";
import { createProject } from "@/lib/projects/contracts";
import { followRun, startRun } from "@/lib/runs/contracts";
import { createTask } from "@/lib/projects/tasks/contracts";
import { startModelServer } from "@/lib/testing/model-server";
import { smallSwarm } from "@/lib/testing/small-swarm";
import type { Result } from "./measure";
import type { Setting } from "./setting";

const SECONDS = 10;
const PIECES_PER_SECOND = 50;

const now = () => performance.now();

export async function streaming(setting: Setting): Promise<Result[]> {
  const { ratio, delayMs } = await measureStreaming(setting, { runs: 20, viewers: 5 });
  return [
    {
      work: "20 runs with 5 viewers each, slowest viewer against its model",
      measured: `${ratio.toFixed(3)}×`,
      target: "at most 1.10× the time",
      met: ratio <= 1.1,
    },
    {
      work: "Delay of a piece, p95",
      measured: `${delayMs.p95} ms (median ${delayMs.median}, longest ${delayMs.max})`,
      target: "aim 100 ms, fail at 1 s",
      met: delayMs.p95 < 1000,
    },
  ];
}

/** It throws unless every run is accepted and finishes. The worker gets a slot for each, so none waits in the queue. */
export async function burst(setting: Setting): Promise<Result[]> {
  const { ratio } = await measureStreaming(
    setting,
    { runs: 200, viewers: 1 },
    { SWARMBOARD_CONCURRENCY: "200" },
  );
  return [
    {
      work: "200 runs started at once, slowest viewer against its model",
      measured: `${ratio.toFixed(2)}×`,
      target: "all finish, and no piece is missed",
      met: true,
    },
  ];
}

/**
 * One-stage runs at once, each followed by its viewers over HTTP. Every piece carries its number and the time at
 * which the model sent it. `ratio` is the worst run's time from the request that started it to its last viewer's
 * end, over the time that its model took.
 */
async function measureStreaming(setting: Setting, load: { runs: number; viewers: number }, env = {}) {
  const modelMs = new Map<string, number>();
  let pieces = 1;
  const model = await startModelServer(async function* (call) {
    const began = now();
    for (let index = 0; index < pieces; index++) {
      await sleep(began + ((index + 1) * 1000) / PIECES_PER_SECOND - now());
      yield `${index}@${now().toFixed(1)} `;
    }
    modelMs.set(call.model, now() - began);
  });
  setting.onEnd(model.close);
  const { api } = await setting.board({ ...model.env, ...env });
  const { slug: project } = await api.call(createProject, { name: "streaming" });
  const tasks = Array.from({ length: load.runs }, (_, index) => `S-${index + 1}`);
  for (const key of tasks) await api.call(createTask, { project, key, title: key });
  const watched = async (task: string) => {
    const began = now();
    const swarm = { swarm: "small", swarmSource: smallSwarm({ stages: ["look"] }) };
    const { id } = await api.call(startRun, { project, task, ...swarm, model: `compatible:${task}` });
    const delays = await Promise.all(Array.from({ length: load.viewers }, () => view(api, id, pieces)));
    return { delays: delays.flat(), ratio: (now() - began) / (modelMs.get(task) ?? NaN) };
  };

  await watched("S-1"); // The server loads its code on first use.
  pieces = SECONDS * PIECES_PER_SECOND;
  const runs = await Promise.all(tasks.map(watched));
  const delays = runs.flatMap((run) => run.delays).sort((a, b) => a - b);
  const quantile = (share: number) => Math.round(delays[Math.floor((delays.length - 1) * share)] ?? NaN);
  return {
    ratio: Math.max(...runs.map((run) => run.ratio)),
    delayMs: { median: quantile(0.5), p95: quantile(0.95), max: quantile(1) },
  };
}

/**
 * How long after the model sent it each piece arrived. Throws if one is missing, repeated or out of order,
 * or if the run does not finish.
 */
async function view(api: Client, run: string, expected: number): Promise<number[]> {
  const delays: number[] = [];
  let status = "";
  for await (const { data } of api.stream(followRun, { run })) {
    if (data.type === "run.status") status = data.status;
    for (const [, index, sent] of data.type === "output" ? data.text.matchAll(/(\d+)@(\S+)/g) : []) {
      if (Number(index) !== delays.length) throw new Error(`Run ${run} sent piece ${index} out of turn.`);
      delays.push(now() - Number(sent));
    }
  }
  if (status !== "done") throw new Error(`Run ${run} ended as ${status}.`);
  if (delays.length !== expected)
    throw new Error(`A viewer of run ${run} got ${delays.length} of ${expected} pieces.`);
  return delays;
}
