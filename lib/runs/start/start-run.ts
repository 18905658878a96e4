import type { ArgsOf } from "@/lib/core/api/contract";
import { AppError } from "@/lib/core/errors";
import type { TaskMaterial } from "@/lib/swarms/compose/types";
import { loadTask } from "@/lib/projects/tasks/load-task";
import type { TaskModel } from "@/lib/tfw/types";
import type * as contracts from "../contracts";
import { powersOf } from "../purposes";
import { summaryOfNew } from "../read-runs";
import { admitModels, assertPriced } from "../runners";
import type { Caller } from "../runners/runner";
import { REHEARSAL } from "../stand-ins";
import { assertHasItems, assertUsesItems } from "./check-items";
import { createRun, type NewRun } from "./create-run";
import { planStages } from "./plan-stages";
import { prepareRehearsal } from "./prepare-rehearsal";
import { chooseSwarm, prepareRun } from "./prepare-run";

/** An iteration past the maximum takes a reason, unless someone has planned or begun it already. */
export const needsReason = (task: TaskModel, { iteration }: TaskMaterial) =>
  !!iteration?.max &&
  iteration.number > iteration.max &&
  !task.iterations.some(({ number }) => number === iteration.number);

export async function startRun(caller: Caller, input: ArgsOf<typeof contracts.startRun>) {
  const { project, actor } = caller;
  const { model, onlyStage, budget } = input;
  const task = await loadTask(project.id, input.task);
  const { swarm, version } = await chooseSwarm(project, input);
  const purpose = model === REHEARSAL ? "rehearsal" : onlyStage ? "trial" : "task";
  const prepared = powersOf({ purpose }).playsFiles
    ? await prepareRehearsal(project, task, swarm, input)
    : await prepareRun(project, task, swarm, { ...input, purpose });
  if (!prepared)
    throw new AppError(
      "invalid",
      `A rehearsal plays files that exist, and ${task.key} lacks one for some stage of ${swarm.name}.`,
    );

  const { snapshot, options } = prepared;
  if (powersOf({ purpose }).writesToTask && needsReason(task, snapshot.material)) {
    if (!input.reason)
      throw new AppError(
        "invalid",
        `reason: ${task.key} has had its ${snapshot.material.iteration?.max} iterations. Say why it needs another.`,
      );
    options.reason = input.reason;
  }
  const run: NewRun = {
    project,
    taskId: task.id,
    starter: actor,
    swarmVersion: version,
    purpose,
    model,
    snapshot,
    options,
    budget,
    onlyStage,
  };
  assertUsesItems(run);
  assertHasItems(run);
  const models = [model, ...planStages(run).map((stage) => stage.model)];
  await admitModels(caller, models);
  if ((budget ?? options.settings.limits).cost) await assertPriced(models);
  return summaryOfNew(await createRun(run));
}
