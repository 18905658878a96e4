import { setTimeout as sleep } from "node:timers/promises";
import type { Client } from "@/lib/core/api/client";
import { AppError, isAppError } from "@/lib/core/errors";
import { estimateExperiment, getExperiment, startExperiment } from "@/lib/experiments/contracts";
import type { Arm, Plan } from "@/lib/experiments/plan";
import { EXPERIMENT_PRESETS, type PresetName } from "@/lib/experiments/presets";
import { describeEstimate } from "@/lib/experiments/report/wording";
import type { ExperimentDetail, Report } from "@/lib/experiments/schemas";
import { routes } from "@/lib/core/routes";
import type { Depth } from "@/lib/swarms/schema";
import { print, printJson, showProgress, tell } from "../output";
import { boardUrl, remote } from "../remote";
import { swarmChoiceOf } from "../swarm-choice";
import { versionOf, type ArmChoice } from "./parse-arm";

const POLL_MS = 500;
const PATIENCE_MS = 120_000;

interface Options extends Pick<Plan, "trials" | "phase" | "compare" | "decidedBy"> {
  project: string;
  swarm: string;
  model: string;
  judge?: string[];
  item?: string[];
  preset: PresetName;
  against?: string;
  arm?: ArmChoice[];
  depth?: Depth;
  rubric?: string;
  name?: string;
  site?: string[];
  from?: string;
  to?: string;
  maxTokens?: number;
  maxCost?: number;
  dryRun?: boolean;
  json?: boolean;
}

export async function experimentCommand(tasks: string[], options: Options): Promise<void> {
  const { project, phase, item: items, compare, trials, decidedBy, rubric, json } = options;
  const arms = await armsOf(options);
  const plan = {
    project,
    tasks,
    phase,
    items,
    within: { sites: options.site, from: options.from, to: options.to },
    arms,
    compare,
    trials,
    decidedBy,
    rubric,
    judges: options.judge,
  };
  const client = remote();

  const estimate = await client.call(estimateExperiment, plan);
  const outlook = [describeEstimate(estimate), estimate.sensitivity, ...estimate.warnings].join("\n");
  if (options.dryRun) return json ? printJson(estimate) : print(outlook);
  tell(outlook);

  const budget = { tokens: options.maxTokens, cost: options.maxCost };
  const { id } = await client.call(startExperiment, { ...plan, name: options.name, budget });
  const url = boardUrl() + routes.experiment(project, id);
  tell(`Started, and it goes on if you leave: ${url}`);
  if (decidedBy === "people") tell("It ends when people have voted on every pair there.");

  const { report, status, message, failures, progress } = await waitFor(client, { project, experiment: id });
  for (const failure of failures)
    tell(`${failure.runs} of ${progress.runs.total} runs failed: ${failure.message}`);
  if (status === "paused")
    throw new AppError("conflict", `The experiment is paused. ${message} Resume it at ${url}`);
  if (!report)
    throw new AppError(
      "conflict",
      `It has ended. To see the result, judge your other pairs or reveal the arms at ${url}`,
    );
  const contrasts = report.contrasts.map(resultOf);
  if (json)
    printJson({ id, status, ...contrasts[0], contrasts, arms: report.arms, agreement: report.agreement });
  else print(contrasts.map(({ sentence }) => sentence).join("\n"));
  if (status === "stopped" || !report.arms.some(({ runs, failed }) => runs > failed)) process.exitCode = 1;
}

async function armsOf({ swarm, model, depth, preset, against, arm: choices }: Options): Promise<Arm[]> {
  if (!choices) {
    const base = { ...(await swarmChoiceOf(swarm)), model, depth };
    return EXPERIMENT_PRESETS[preset].arms(base, { model: against, swarmVersion: versionOf(against) });
  }
  return Promise.all(
    choices.map(async (arm) => {
      const chosen = await swarmChoiceOf(arm.swarm ?? swarm);
      // A version is the board's, whatever file gave the swarm's name.
      return { model, depth, ...arm, ...(arm.swarmVersion === undefined ? chosen : { swarm: chosen.swarm }) };
    }),
  );
}

const resultOf = ({ first, second, wins, losses, ...rest }: Report["contrasts"][number]) => ({
  wins: { [first]: wins, [second]: losses },
  ...rest,
});

/** Until it has ended or is paused. A board that restarts is waited for. */
async function waitFor(
  client: Client,
  input: { project: string; experiment: string },
): Promise<ExperimentDetail> {
  for (let lastSeen = Date.now(); ; await sleep(POLL_MS)) {
    try {
      const experiment = await client.call(getExperiment, input);
      const { runs, verdicts } = experiment.progress;
      const moving = experiment.status === "running" || experiment.status === "voting";
      showProgress(
        moving ? `${runs.done} of ${runs.total} runs, ${verdicts.done} of ${verdicts.total} verdicts` : "",
      );
      if (!moving) return experiment;
      lastSeen = Date.now();
    } catch (error) {
      if (!isAppError(error, "unavailable") || Date.now() - lastSeen > PATIENCE_MS) throw error;
    }
  }
}
