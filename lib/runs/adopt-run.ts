import type { ProjectContext } from "@/lib/api/operation";
import { db } from "@/lib/db/client";
import { lockingDocuments } from "@/lib/documents/write-documents";
import { AppError } from "@/lib/errors";
import { loadStageContext } from "@/lib/swarms/load-stage-context";
import { stageFilePath } from "@/lib/swarms/stage-file";
import { loadTask } from "@/lib/tasks/load-task";
import { announce, titleOf } from "./machine/announce";
import { changeRun } from "./machine/change-run";
import { assertUnclaimed, claimOf } from "./machine/claim";
import type { LockedRun } from "./machine/locked-run";
import { definitionOf } from "./machine/prompts";
import { writeToTask } from "./machine/write-to-task";
import { getRun } from "./read-runs";
import { revealExperiment } from "./reveal-experiment";
import { needsReason } from "./start/start-run";

/** Its files go to the iteration that it ran, or to the next one if that has finished meanwhile. */
export async function adoptRun(context: ProjectContext, runId: string) {
  await changeRun(runId, async (run) => {
    const { purpose, status } = run.row;
    if (purpose === "task") throw new AppError("conflict", "This run's files are the task's already.");
    if (purpose !== "fork" && purpose !== "experiment")
      throw new AppError("invalid", `A ${purpose} cannot be adopted.`);
    if (status !== "done")
      throw new AppError("conflict", `Only a finished run is adopted, and this one is ${status}.`);
    await revealExperiment(runId);
    await lockingDocuments(context.project, () => adopt(context, run));
  });
  return getRun(runId);
}

async function adopt({ project, actor }: ProjectContext, run: LockedRun): Promise<void> {
  const { row } = run;
  const { purpose } = row;
  await assertUnclaimed(claimOf(row));
  const task = await loadTask(project.id, row.task.key);
  const { swarm } = await run.snapshot();
  const { material } = await loadStageContext(project, task, swarm, { phase: row.phase ?? undefined });
  row.purpose = "task";
  row.iteration = material.iteration?.number ?? null;

  const files = await db().runStage.findMany({ where: { runId: row.id }, select: { id: true, file: true } });
  const writes = [];
  for (const { id, file } of files) {
    const stage = run.stage(id);
    stage.path = stageFilePath(material, await definitionOf(run, stage));
    writes.push({ path: stage.path, content: file ?? "" });
    run.log({ type: "file.written", stage: id, path: stage.path });
  }
  const provenance = { author: actor, origin: "run", runId: row.id, note: "Adopted" } as const;
  const reason = needsReason(task, material) ? `${actor.name} adopted a ${purpose}` : undefined;
  const options = { ...run.options, reason };
  await writeToTask(task, { files: writes, iteration: material.iteration, options }, provenance);
  await announce(run, actor, "run.adopted", `adopted a run as ${titleOf(row)}`);
}
