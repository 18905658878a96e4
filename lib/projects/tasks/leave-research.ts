import { findDocument } from "../documents/read-documents";
import type { DocumentWrite } from "../documents/write-documents";
import { AppError } from "@/lib/core/errors";
import { finishedIterations } from "@/lib/tfw/attention";
import { newIterationsFile } from "@/lib/tfw/edit/iterations";
import { setFields } from "@/lib/tfw/edit/yaml-lines";
import type { LoadedTask } from "./load-task";
import { planPathOf } from "./new-task-files";
import { loadProjectConfig } from "./project-config";

/** Moving on from research before its minimum of iterations takes a reason, which iterations.yaml keeps. */
export async function earlyExitWrites(
  task: LoadedTask,
  to: string | undefined,
  reason: string | undefined,
): Promise<DocumentWrite[]> {
  if (task.status !== "RES" || !to || to === "BLOCKED" || to === "REJECTED") return [];
  const config = await loadProjectConfig(task.projectId);
  const order = config.statuses.map(({ id }) => id);
  const minIterations = task.minIterations ?? config.minIterations;
  const finished = finishedIterations(task).length;
  if (order.indexOf(to) <= order.indexOf("RES") || finished >= minIterations) return [];
  if (!reason)
    throw new AppError(
      "invalid",
      `${task.key} has finished ${finished} of at least ${minIterations} iterations. Give a reason to leave research now.`,
      { needsReason: true },
    );
  const path = planPathOf(task);
  const text =
    (await findDocument(task.projectId, path))?.text ??
    newIterationsFile({ ...task, minIterations, maxIterations: config.maxIterations });
  return [{ path, content: setFields(text, { early_exit_reason: reason }) }];
}
