import type { Author } from "@/lib/core/actor";
import { db } from "@/lib/core/db/client";
import { query } from "@/lib/core/db/sql";
import { AppError } from "@/lib/core/errors";
import { stageTitle } from "@/lib/swarms/stages";
import type { EventOf } from "../events";
import { requireStageAsSeen, type Stage } from "../run-row";
import { requireOpenHolder } from "./items";
import type { LockedRun } from "./locked-run";

const isAtGate = ({ item, status, waitingFor }: Stage) => (item ? status === "done" : waitingFor === "gate");

/**
 * Refuses, saying what has happened instead, unless the stage waits at its gate with the attempt that was seen.
 * An item is at its gate from its reply until the gate of its stage has passed.
 */
export async function requireWaitingGate(run: LockedRun, stageId: string, seen?: number): Promise<Stage> {
  const stage = requireStageAsSeen(run.row.stages, stageId, seen);
  if (stage.item) requireOpenHolder(run, stage);
  if (isAtGate(stage) && (seen ?? stage.attempt) === stage.attempt) return stage;
  throw new AppError("conflict", await whatHappened(stage), { status: stage.status, attempt: stage.attempt });
}

/**
 * The gate that a person decides. Without the attempt that they read, they can only mean the stage's own output or
 * one that they asked for, so an output that someone else has put in its place is refused.
 */
export async function requireGateAsSeen(
  run: LockedRun,
  seen: { stage: string; attempt?: number },
  decider: Author,
): Promise<Stage> {
  const stage = await requireWaitingGate(run, seen.stage, seen.attempt);
  const change = seen.attempt ? undefined : await lastChangeOf(stage);
  if (!change || (change.byId ? change.byId === decider.userId : change.by === decider.name)) return stage;
  throw new AppError(
    "conflict",
    `${describeChange(stage, change)}, so its output may not be the one that you read. Read attempt ${stage.attempt}, and name that attempt with your decision.`,
    { status: stage.status, attempt: stage.attempt },
  );
}

/** The last attempt with which a person replaced an output. Retrying a stage that had none replaces nothing. */
async function lastChangeOf({ runId, id }: Stage) {
  const attempts = await db().attempt.findMany({
    where: { runId, stageId: id },
    select: { status: true, reason: true, by: true, byId: true },
    orderBy: { number: "asc" },
  });
  return attempts.slice(attempts.findIndex(({ status }) => status === "done") + 1).findLast(({ by }) => by);
}

function describeChange(stage: Stage, { by, reason }: { by: string | null; reason: string }): string {
  const title = stageTitle(stage.id);
  if (reason === "joined") return `${by} changed an item of ${title}`;
  if (reason === "revision") return `At ${by}'s request, ${title} was revised`;
  return `${by} ${reason === "edit" ? "edited" : "retried"} ${title}`;
}

async function whatHappened(stage: Stage): Promise<string> {
  const title = stageTitle(stage.id);
  if (stage.status === "cancelled") return "The run was cancelled.";
  if (stage.status === "skipped") return `${title} was skipped. ${stage.message}`;
  if (stage.flow.each && (stage.status === "running" || stage.waitingFor === "items"))
    return `${title} is not at its gate: some of its items have yet to end.`;
  if (stage.waitingFor === "limit") return `${title} is not at its gate. ${stage.message}`;
  if (isAtGate(stage)) {
    const change = await lastChangeOf(stage);
    return `${change ? describeChange(stage, change) : `${title} got another output`} after you opened it. Read the new output first.`;
  }
  if (stage.waitingFor === "file") return `${title} has passed its gate, but is not saved. ${stage.message}`;
  const ofStage = JSON.stringify({ type: "gate.decided", stage: stage.id });
  const [last] = await query<{ data: EventOf<"gate.decided"> }>`
    SELECT data FROM "RunEvent" WHERE "runId" = ${stage.runId} AND data @> ${ofStage}::jsonb
    ORDER BY number DESC LIMIT 1`;
  if (!last) {
    const state = stage.waitingFor ? `waits for a ${stage.waitingFor}` : `is ${stage.status}`;
    return `${title} is not at its gate: it ${state}.`;
  }
  const { by, decision } = last.data;
  if (!by) return `${title} has passed its automatic gate.`;
  return `${by} has already ${decision === "approve" ? "approved" : "asked for changes to"} ${title}.`;
}
