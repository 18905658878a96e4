import { routes } from "@/lib/core/routes";
import { startRun } from "@/lib/runs/contracts";
import type { Depth, Execution } from "@/lib/swarms/schema";
import type { Ask } from "@/lib/swarms/settings";
import { print, printJson, tell } from "../output";
import { boardUrl, remote } from "../remote";
import { swarmChoiceOf } from "../swarm-choice";
import { watchRun } from "./watch";
import { describeRun, describeWeb } from "@/lib/runs/title";

interface Options {
  project: string;
  swarm: string;
  model: string;
  phase?: string;
  execution?: Execution;
  depth?: Depth;
  focus?: string;
  hypotheses?: string[];
  item?: string[];
  ask?: Ask;
  site?: string[];
  from?: string;
  to?: string;
  maxTokens?: number;
  maxCost?: number;
  reason?: string;
  watch?: boolean;
  json?: boolean;
}

export async function runCommand(
  task: string,
  { maxTokens, maxCost, item, site, from, to, watch, json, ...options }: Options,
) {
  const budget = maxTokens || maxCost ? { tokens: maxTokens, cost: maxCost } : undefined;
  const run = await remote().call(startRun, {
    ...options,
    ...(await swarmChoiceOf(options.swarm)),
    task,
    items: item,
    within: { sites: site, from, to },
    budget,
  });
  tell(`Started ${describeRun(run)}: ${boardUrl()}${routes.run(run.project, run.id)}`);
  if (describeWeb(run)) tell(describeWeb(run));
  if (json) printJson(run);
  else print(run.id);
  if (watch) await watchRun(run.id, json ? process.stderr : process.stdout);
}
