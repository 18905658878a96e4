import { setTimeout as sleep } from "node:timers/promises";
import type { Client } from "@/lib/core/api/client";
import { createProject } from "@/lib/projects/contracts";
import { followRun, startRun } from "@/lib/runs/contracts";
import { createTask } from "@/lib/projects/tasks/contracts";
import { startTestBoard, type BoardOptions } from "@/lib/testing/board";
import { startModelServer } from "@/lib/testing/model-server";
import { smallSwarm } from "@/lib/testing/small-swarm";

const RUNS = 20;
const VIEWERS = 5;
const PIECES_PER_SECOND = 50;

const now = () => performance.now();

/**
 * Twenty one-stage runs at once, each followed by five viewers over HTTP. Every piece carries its number and
 * the time at which the model sent it. `ratio` is the worst run's time from the request that started it to its
 * last viewer's end, over the time that its model took.
 */
export async function measureStreaming(options: BoardOptions = {}, seconds = 30) {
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
  const board = await startTestBoard({ ...options, env: { ...options.env, ...model.env } });
  try {
    const { api } = board;
    const { slug: project } = await api.call(createProject, { name: "streaming" });
    const tasks = Array.from({ length: RUNS }, (_, index) => `S-${index + 1}`);
    for (const key of tasks) await api.call(createTask, { project, key, title: key });
    const watched = async (task: string) => {
      const began = now();
      const swarm = { swarm: "small", swarmSource: smallSwarm({ stages: ["look"] }) };
      const { id } = await api.call(startRun, { project, task, ...swarm, model: `compatible:${task}` });
      const delays = await Promise.all(Array.from({ length: VIEWERS }, () => view(api, id, pieces)));
      return { delays: delays.flat(), ratio: (now() - began) / (modelMs.get(task) ?? NaN) };
    };

    await watched("S-1"); // The server loads its code on first use.
    pieces = seconds * PIECES_PER_SECOND;
    const runs = await Promise.all(tasks.map(watched));
    const delays = runs.flatMap((run) => run.delays).sort((a, b) => a - b);
    const quantile = (share: number) => Math.round(delays[Math.floor((delays.length - 1) * share)] ?? NaN);
    return {
      ratio: Math.max(...runs.map((run) => run.ratio)),
      delayMs: { median: quantile(0.5), p95: quantile(0.95), max: quantile(1) },
      piecesSeen: delays.length,
    };
  } finally {
    await board.close();
    await model.close();
  }
}

/** How long after the model sent it each piece arrived. Throws if one is missing, repeated or out of order. */
async function view(api: Client, run: string, expected: number): Promise<number[]> {
  const delays: number[] = [];
  for await (const { data } of api.stream(followRun, { run }))
    for (const [, index, sent] of data.type === "output" ? data.text.matchAll(/(\d+)@(\S+)/g) : []) {
      if (Number(index) !== delays.length) throw new Error(`Run ${run} sent piece ${index} out of turn.`);
      delays.push(now() - Number(sent));
    }
  if (delays.length !== expected)
    throw new Error(`A viewer of run ${run} got ${delays.length} of ${expected} pieces.`);
  return delays;
}
