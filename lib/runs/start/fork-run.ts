import type { ArgsOf } from "@/lib/core/api/contract";
import { db } from "@/lib/core/db/client";
import { AppError } from "@/lib/core/errors";
import { today } from "@/lib/core/text";
import { skippedGiven } from "@/lib/swarms/branches";
import { definitionId } from "@/lib/swarms/instance-id";
import { loadStageContext } from "@/lib/swarms/load-stage-context";
import type { Swarm } from "@/lib/swarms/schema";
import { resolveStages, stageTitle } from "@/lib/swarms/stages";
import type * as contracts from "../contracts";
import { latestInstances } from "../instances";
import { checksOf } from "../machine/attempts";
import { powersOf } from "../purposes";
import { summaryOfNew } from "../read-runs";
import { revealExperiment, withExperimentLocked } from "../reveal-experiment";
import { requireStage, type RunRow, requireRun } from "../run-row";
import { admitModels } from "../runners";
import type { Caller } from "../runners/runner";
import { REHEARSAL } from "../stand-ins";
import { fromJson, loadSnapshot, type RunOptions, type Snapshot } from "../snapshot";
import { assertHasItems } from "./check-items";
import { createRun, type NewRun } from "./create-run";
import { planStages } from "./plan-stages";
import { chooseSwarm } from "./prepare-run";

type Input = ArgsOf<typeof contracts.forkRun>;

/** Starts a run on the same material. Earlier outputs are carried over; the stage and its dependants run anew. */
export async function forkRun(caller: Caller, asked: Input) {
  const original = await requireRun(asked.run);
  if (powersOf(original).isAside)
    throw new AppError("invalid", "A follow-up cannot be forked. Ask the question again instead.");
  const input = { ...asked, stage: definitionId(requireStage(original.stages, asked.stage).id) };
  const model = input.model ?? original.model;
  if (model === REHEARSAL) throw new AppError("invalid", "model: choose one. A fork cannot be a rehearsal.");

  const before = await loadSnapshot(original.id);
  const { snapshot, swarmVersion } = await withSwarm(caller, original, before, input);
  const run: NewRun = {
    project: caller.project,
    taskId: original.taskId,
    starter: caller.actor,
    purpose: "fork",
    model,
    snapshot,
    swarmVersion,
    // A fork of a trial runs the whole swarm, on its real items.
    options: { ...fromJson<RunOptions>(original.options), sample: undefined },
    budget: { tokens: original.tokenBudget, cost: original.costBudget },
    fork: { run: original.id, stage: input.stage },
  };
  const passed = await db().runStage.findMany({
    where: { runId: original.id, item: null },
    select: { id: true, file: true, writtenBy: true },
  });
  const stages = planStages(run);
  const has = (id: string) => snapshot.carried.some(({ stage }) => stage === id);
  const latest = latestInstances(original.stages);
  const isSkipped = (id: string) => {
    const files = Object.fromEntries(snapshot.carried.map(({ stage, text }) => [stage, text]));
    return skippedGiven(resolveStages(snapshot.swarm), files).has(id);
  };
  const stands = (id: string) => has(id) || isSkipped(id);
  const inOtherVersion = snapshot.swarm !== before.swarm;
  for (const { id, after } of stages) {
    // A later stage that does not depend on this one may have changed too.
    if (id === input.stage && inOtherVersion) break;
    if (id === input.stage || !after.every(stands) || isSkipped(id)) continue;
    const instance = latest.get(id);
    const { file: text, writtenBy } = passed.find((stage) => stage.id === instance?.id) ?? {};
    if (!instance || !text) continue;
    const { earlierRuns = [] } = before.carried.find(({ stage }) => stage === id) ?? {};
    snapshot.carried.push({
      stage: id,
      text,
      writtenBy,
      ...(await checksOf(instance)),
      earlierRuns: [...earlierRuns, original.id],
    });
  }
  if (isSkipped(input.stage))
    throw new AppError(
      "invalid",
      `${stageTitle(input.stage)} would be skipped, given the outcomes before it. Fork from the stage that decides that.`,
    );
  assertHasItems(run);
  // A stage that is carried runs after all if its loop goes on.
  const running = stages.filter(({ id, flow }) => !has(id) || (flow.loop && !has(flow.loop)));
  await admitModels(caller, [model, ...running.map((stage) => stage.model)]);
  const fork = await withExperimentLocked(original.id, async () => {
    await revealExperiment(original.id);
    return createRun(run);
  });
  return summaryOfNew(fork);
}

async function withSwarm({ project }: Caller, original: RunRow, before: Snapshot, input: Input) {
  const snapshot: Snapshot = {
    ...before,
    material: { ...before.material, today: today() },
    carried: [],
    standIns: [],
  };
  if (!input.swarm && !input.swarmVersion && !input.swarmSource)
    return { snapshot, swarmVersion: original.swarmVersion };

  const { swarm, version } = await chooseSwarm(project, {
    ...input,
    swarm: input.swarm ?? original.swarmName,
  });
  assertContinues(swarm, original, input.stage);
  // The other version may ask for files that the first did not.
  const { material: now } = await loadStageContext(project, null, swarm);
  const { material } = snapshot;
  const files = [...material.files, ...now.files];
  const templates = [...material.templates, ...now.templates];
  return {
    snapshot: { ...snapshot, swarm, material: { ...material, files, templates } },
    swarmVersion: version,
  };
}

function assertContinues(swarm: Swarm, original: RunRow, stage: string): void {
  if (swarm.kind !== original.kind)
    throw new AppError(
      "invalid",
      `${swarm.name} is a ${swarm.kind} swarm, and this is a ${original.kind} run.`,
    );
  if (!swarm.stages.some(({ id }) => id === stage))
    throw new AppError("invalid", `That version of ${swarm.name} has no stage "${stage}" to start from.`);
}
