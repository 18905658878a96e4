import { db } from "@/lib/core/db/client";
import { lockRow } from "@/lib/core/db/locks";
import { restartableTransaction } from "@/lib/core/db/outside-locks";
import { AppError } from "@/lib/core/errors";

/** A transaction that may reveal the run's experiment. That is locked first, since it comes before the run. */
export const withExperimentLocked = <Result>(runId: string, work: () => Promise<Result>) =>
  restartableTransaction(async () => {
    const trial = await db().experimentRun.findFirst({ where: { runId }, select: { experimentId: true } });
    if (trial) await lockRow("Experiment", trial.experimentId);
    return work();
  });

/**
 * Adopting or forking an experiment's run shows everyone which arm wrote its output, so it ends all voting in
 * that experiment. Call it inside `withExperimentLocked`. It leaves any other run alone.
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
