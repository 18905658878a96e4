import { db } from "@/lib/core/db/client";
import { AppError } from "@/lib/core/errors";

/**
 * Adopting or forking an experiment's run shows everyone which arm wrote its output, so it ends all voting in
 * that experiment. Call it in the same transaction. It leaves any other run alone.
 */
export async function revealExperiment(runId: string): Promise<void> {
  const experiment = await db().experiment.findFirst({
    where: { revealed: false, runs: { some: { runId } } },
    select: { id: true, endedAt: true },
  });
  if (!experiment) return;
  if (!experiment.endedAt)
    throw new AppError(
      "conflict",
      "This would show the judges which arm made this output. Wait until its experiment has ended.",
    );
  await db().experiment.update({
    where: { id: experiment.id },
    data: { revealed: true },
    select: { id: true },
  });
}
