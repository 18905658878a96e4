import type { ArgsOf } from "@/lib/core/api/contract";
import type { ProjectContext } from "@/lib/core/api/operation";
import { db } from "@/lib/core/db/client";
import { execute } from "@/lib/core/db/sql";
import { AppError } from "@/lib/core/errors";
import { proposalsIn } from "@/lib/swarms/read-proposals";
import { kindOf } from "@/lib/swarms/kinds";
import { itemsOf } from "../instances";
import { type Stage, requireRun, requireStage } from "../run-row";
import type * as contracts from "./contracts";
import { tallyGate } from "./tally";
import { checksOf } from "../machine/attempts";
import { hasRole } from "@/lib/core/actor";
import { previewAlignment } from "./align-hl";
import { powersOf } from "../purposes";

async function findStage(input: { run: string; stage: string }) {
  const run = await requireRun(input.run);
  return { run, stage: requireStage(run.stages, input.stage) };
}

async function proposalsOf({ runId, id, attempt }: Stage) {
  const proposing = await db().attempt.findFirst({
    where: { runId, stageId: id, number: attempt, output: { contains: "propos", mode: "insensitive" } },
    select: { output: true },
  });
  return proposing?.output ? proposalsIn(proposing.output) : [];
}

export async function getGate({ actor, project }: ProjectContext, input: ArgsOf<typeof contracts.getGate>) {
  const { run, stage } = await findStage(input);
  const { rule, approvals, awaited, refusalFor } = await tallyGate(project, run, stage);
  const mark = await db().readMark.findFirst({
    where: { runId: run.id, stage: stage.id, userId: actor.userId ?? "" },
  });
  const discussed = stage.flow.each
    ? await db().thread.findMany({
        where: { runId: run.id, stage: { startsWith: `${stage.id}.` }, resolvedBy: null, question: null },
        select: { stage: true },
      })
    : [];
  const waiting = stage.waitingFor === "gate";
  return {
    waiting,
    attempt: stage.attempt,
    evidence: (await checksOf(stage)).evidence,
    rule,
    approvals,
    awaited: waiting ? awaited.map(({ name }) => name) : [],
    refusal: refusalFor(actor)?.message ?? null,
    alignment:
      waiting && hasRole(actor, "editor") ? await previewAlignment(project, run, stage, approvals) : null,
    proposals: waiting && powersOf(run).isTeamWork && kindOf(run).isIteration ? await proposalsOf(stage) : [],
    discussedItems: itemsOf(run.stages, stage)
      .map(({ id }) => id)
      .filter((id) => discussed.some((thread) => thread.stage === id)),
    lastRead: mark && (mark.attempt < stage.attempt ? mark.attempt : mark.previous),
  };
}

export async function markOutputRead(
  { actor }: ProjectContext,
  input: ArgsOf<typeof contracts.markOutputRead>,
) {
  const { run, stage } = await findStage(input);
  if (input.attempt > stage.attempt)
    throw new AppError("not_found", `This stage has no attempt ${input.attempt}.`);
  if (actor.userId)
    await execute`
      INSERT INTO "ReadMark" ("runId", stage, "userId", attempt) VALUES (${run.id}, ${stage.id}, ${actor.userId}, ${input.attempt})
      ON CONFLICT ("runId", stage, "userId") DO UPDATE SET previous = "ReadMark".attempt, attempt = excluded.attempt
      WHERE "ReadMark".attempt < excluded.attempt`;
  return {};
}
