import { isDeepStrictEqual } from "node:util";
import { v7 as uuidv7 } from "uuid";
import type { Author } from "@/lib/core/actor";
import { transaction } from "@/lib/core/db/client";
import { insertion } from "@/lib/core/db/columns";
import type { Project } from "@/lib/core/db/generated/client";
import { lockName, lockRow } from "@/lib/core/db/locks";
import { post } from "@/lib/core/db/sql";
import { AppError } from "@/lib/core/errors";
import { kindOf } from "@/lib/swarms/kinds";
import { pathsIn } from "@/lib/swarms/load-stage-context";
import { announce, titleOf } from "../machine/announce";
import { changeRun } from "../machine/change-run";
import { assertUnclaimed, claimOf } from "../machine/claim";
import type { LockedRun } from "../machine/locked-run";
import { powersOf } from "../purposes";
import type { RunRow } from "../run-row";
import type { Budget } from "../schemas";
import { packSnapshot, toJson, type Snapshot } from "../snapshot";
import { assertKeepsTo, planSearches } from "./plan-searches";
import { firstInstances, planStages, type Plan } from "./plan-stages";
import { currentRevisions } from "./prepare-run";
import { carryPages } from "../sources/carry-pages";

export interface NewRun extends Plan {
  project: Pick<Project, "id">;
  taskId: string;
  starter: Author;
  swarmVersion: number | null;
  /** By default the swarm's. */
  budget?: Budget;
  fork?: { run: string; stage: string };
}

/** Stores a run, queues its first stages and returns its row. It checks neither the starter's rights nor the model. */
export async function createRun(run: NewRun): Promise<RunRow> {
  const { project, taskId, starter, purpose, model, swarmVersion } = run;
  for (const stage of planStages(run)) assertKeepsTo(run.options.settings.within, stage.model);
  const options = { ...run.options, searches: await planSearches(run) };
  const packed = await packSnapshot(project.id, run.snapshot);
  const { swarm, material } = run.snapshot;
  const { tokens = null, cost = null } = run.budget ?? options.settings.limits;
  const target = { taskId, kind: swarm.kind, phase: material.review?.phase ?? null };
  const claim = powersOf(run).writesToTask ? claimOf(target) : null;

  return transaction(async () => {
    // Their statements are sent at once, and the database takes them in this order. The first refusal is the one to tell.
    const checks = await Promise.allSettled([
      keepTask(taskId),
      assertUnclaimed(claim),
      claim && assertUnchanged(project, run.snapshot),
    ]);
    for (const check of checks) if (check.status === "rejected") throw check.reason;
    const folder = await takeFolder(run);
    const { snapshot, json } =
      folder === material.folder
        ? packed
        : await packSnapshot(project.id, { ...run.snapshot, material: { ...material, folder } });
    const stages = firstInstances({ ...run, snapshot });
    const id = uuidv7();
    const row = {
      id,
      ...target,
      projectId: project.id,
      purpose,
      claim,
      model,
      swarmVersion,
      iteration: material.iteration?.number,
      swarmName: swarm.name,
      options: toJson(options),
      snapshot: json,
      forkOf: run.fork?.run,
      forkStage: run.fork?.stage,
      tokenBudget: tokens,
      costBudget: cost,
      starterId: starter.userId,
      starterName: starter.name,
      createdAt: new Date(),
    };
    const instances = stages.map((stage, position) => ({ round: null, ...stage, runId: id, position }));
    await post`WITH run AS (${insertion("Run", [row])}) ${insertion("RunStage", instances)}`;
    if (run.fork) await carryPages(run.fork.run, id, snapshot);
    return changeRun(id, (locked) => begin(locked, stages, starter), { snapshot });
  });
}

async function keepTask(id: string): Promise<void> {
  if (!(await lockRow("Task", id))) throw new AppError("not_found", "The task has been deleted.");
}

/** The run's folder, or the next free one if another run has taken that since this one was prepared. */
async function takeFolder(run: NewRun) {
  const { swarm, material } = run.snapshot;
  const { task, folder } = material;
  const { nextFolder } = kindOf(swarm);
  const { writesToTask, isAside } = powersOf(run);
  if (!nextFolder || !task || !folder || !writesToTask || isAside) return folder;
  await lockName(`folders of ${run.taskId} ${swarm.name}`);
  return nextFolder(folder, (parent) => pathsIn(run.project, task, parent));
}

async function begin(run: LockedRun, stages: ReturnType<typeof firstInstances>, starter: Author) {
  run.log({ type: "run.created", stages: stages.map(({ model, ...stage }) => stage) });
  const because = run.options.reason ? `, past the maximum: ${run.options.reason}` : "";
  await announce(run, starter, "run.started", `started ${titleOf(run.row)}${because}`);
  return run.row;
}

/** Refuses a stale start: the previous run may have finished this very iteration a moment ago. */
async function assertUnchanged(project: NewRun["project"], { swarm, material, bases }: Snapshot) {
  if (!isDeepStrictEqual(await currentRevisions(project, swarm, material), bases))
    throw new AppError(
      "conflict",
      "The task's files changed while the run was being set up. Start it again.",
    );
}
