import assert from "node:assert/strict";
import { fork } from "node:child_process";
import { once } from "node:events";
import { createProject } from "@/lib/projects/contracts";
import { createTask } from "@/lib/projects/tasks/contracts";
import { followRun, startRun } from "@/lib/runs/contracts";
import { startModelServer } from "@/lib/testing/model-server";
import { startPostgres } from "@/lib/testing/postgres-server";
import { smallSwarm } from "@/lib/testing/small-swarm";
import { growth, median, WARM_UP_TURNS, type Result } from "./measure";
import { installPeer } from "./peers";
import { PROJECT, type Setting } from "./setting";

const STAGES = Array.from({ length: 10 }, (_, index) => `stage${index + 1}`);
const TURNS = 9;
const REPLY = [
  "# Notes\n\n",
  "Most reads repeat within a minute, so a small cache would serve them. ".repeat(10),
];

/** Returns the way to run its graph once. */
async function startLangGraph(setting: Setting, modelUrl: string) {
  const modules = installPeer("@langchain/langgraph");
  const postgres = await startPostgres();
  setting.onEnd(postgres.close);
  // Without our environment it sends no traces anywhere.
  const peer = fork("bench/langgraph.mjs", [modules, postgres.url, modelUrl, ...STAGES], {
    env: { NODE_ENV: "production" },
    execArgv: [],
  });
  setting.onEnd(() => peer.kill("SIGKILL"));
  const exited = new AbortController();
  peer.on("exit", () => exited.abort());
  const answer = () => once(peer, "message", { signal: exited.signal });
  await answer();
  return () => (peer.send("run"), answer());
}

/** Returns the way to run its swarm once, on a new task and with one viewer. */
async function startBoard(setting: Setting, env: Record<string, string>) {
  const { api } = await setting.board(env);
  const { slug: project } = await api.call(createProject, { name: PROJECT });
  const swarm = { swarm: "small", swarmSource: smallSwarm({ stages: STAGES }), model: "compatible:small" };
  return async (turn: number) => {
    const task = `S-${turn + 1}`;
    await api.call(createTask, { project, key: task, title: task });
    const { id } = await api.call(startRun, { project, task, ...swarm });
    let written = 0;
    for await (const { data } of api.stream(followRun, { run: id }))
      if (data.type === "file.written") written++;
    assert.equal(written, STAGES.length);
  };
}

/** The model server times both sides: from the end of one stage's reply to the arrival of the next request. */
export async function step(setting: Setting): Promise<Result[]> {
  const calls: { began: number; ended: number }[] = [];
  const model = await startModelServer(async function* () {
    const began = performance.now();
    yield* REPLY;
    calls.push({ began, ended: performance.now() });
  });
  setting.onEnd(model.close);
  const runSwarm = await startBoard(setting, model.env);
  const runGraph = await startLangGraph(setting, model.env.OPENAI_COMPATIBLE_BASE_URL);

  async function stepsOf(run: Promise<unknown>): Promise<number[]> {
    await run;
    const made = calls.splice(0);
    assert.equal(made.length, STAGES.length);
    return made.slice(1).map(({ began }, index) => began - (made[index]?.ended ?? NaN));
  }
  const [ours, theirs]: [number[][], number[][]] = [[], []];
  for (let turn = 0; turn < WARM_UP_TURNS + TURNS; turn++) {
    ours.push(await stepsOf(runSwarm(turn)));
    theirs.push(await stepsOf(runGraph()));
  }
  const medianOf = (turns: number[][]) => median(turns.slice(WARM_UP_TURNS).flat());
  return [growth("From one stage to the next, against LangGraph.js", [medianOf(ours), medianOf(theirs)], 3)];
}
