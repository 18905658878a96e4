import type { ArgsOf } from "@/lib/core/api/contract";
import { implement, type Operation } from "@/lib/core/api/operation";
import { db } from "@/lib/core/db/client";
import { AppError } from "@/lib/core/errors";
import { countEvidence } from "@/lib/tfw/evidence/findings";
import { requireRun, requireStage } from "../run-row";
import { checkCitationsOfRun } from "./check-citations";
import * as contracts from "./contracts";

/** Checked against the sources as they are now, whereas the attempt's flags and counts are those of when it ended. */
async function listAttemptCitations(input: ArgsOf<typeof contracts.listAttemptCitations>) {
  const run = await requireRun(input.run);
  const stage = requireStage(run.stages, input.stage);
  const number = input.attempt ?? stage.attempt;
  const attempt = await db().attempt.findFirst({
    where: { runId: run.id, stageId: stage.id, number },
    select: { output: true },
  });
  if (!attempt)
    throw new AppError(
      "not_found",
      `The stage "${stage.id}" has ${number ? `no attempt ${number}` : "not started"}.`,
    );
  const items = await checkCitationsOfRun(run, attempt.output);
  return { attempt: number, items, counts: countEvidence(attempt.output, items) };
}

async function checkRunCitations({ run, text }: ArgsOf<typeof contracts.checkRunCitations>) {
  const items = await checkCitationsOfRun(await requireRun(run), text);
  return { items, counts: countEvidence(text, items) };
}

export const operations: Operation[] = [
  implement(contracts.listAttemptCitations, (_, input) => listAttemptCitations(input)),
  implement(contracts.checkRunCitations, (_, input) => checkRunCitations(input)),
];
