import { SYSTEM, type Author } from "@/lib/auth/actor";
import { db } from "@/lib/db/client";
import { AppError } from "@/lib/errors";
import { composeRevision, withGateNotes } from "@/lib/swarms/compose/follow-ups";
import type { GateNote } from "@/lib/swarms/compose/types";
import { stageTitle } from "@/lib/swarms/stages";
import { isCutOff, type Answer, type EventOf, type Flag } from "../events";
import { rowOf, type Stage } from "../run-row";
import { announce, announceGate, titleOf } from "./announce";
import { latestAttempt, queueAttempt } from "./attempts";
import { finishStage } from "./finish-stage";
import { keepNotes, restrictsWords, threadNotes, withOpenThreads } from "./gate-notes";
import type { LockedRun } from "./locked-run";
import { followUp } from "./prompts";

export interface Decision {
  by: Author;
  note?: string;
  answers?: Answer[];
  /** What others have said with earlier approvals. It goes where the note goes. */
  more?: GateNote[];
}

const HELD = "Its reply was cut off by the token limit, so it did not pass its automatic gate.";

/** A reply that was cut off makes an automatic gate a person's from then on, so that no edit or retry passes unread. */
export async function openGate(run: LockedRun, stage: Stage, flags: Flag[]): Promise<void> {
  const isHeld = stage.gate === "auto" && isCutOff(flags);
  if (isHeld) stage.gate = "human";
  const threads = await threadNotes(stage);
  if (stage.gate === "human" || (threads.notes.length && restrictsWords(run))) {
    run.setStatus(stage, "waiting", { waitingFor: "gate", message: isHeld ? HELD : undefined });
    return announceGate(run, stage);
  }
  const decided = { stage: stage.id, attempt: stage.attempt, by: null, note: "", answers: [] };
  run.log({ type: "gate.decided", decision: "approve", ...decided, threads: threads.open });
  await pass(run, stage, await keepNotes(stage, threads.notes), SYSTEM);
}

/** Refuses, saying what has happened instead, unless the stage waits at its gate with the attempt that was seen. */
export async function requireWaitingGate(run: LockedRun, stageId: string, seen?: number): Promise<Stage> {
  const stage = run.stage(stageId);
  if (stage.waitingFor === "gate" && (seen ?? stage.attempt) === stage.attempt) return stage;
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
  if (reason === "revision") return `At ${by}'s request, ${title} was revised`;
  return `${by} ${reason === "edit" ? "edited" : "retried"} ${title}`;
}

async function whatHappened(stage: Stage): Promise<string> {
  const title = stageTitle(stage.id);
  if (stage.status === "cancelled") return "The run was cancelled.";
  if (stage.waitingFor === "gate") {
    const change = await lastChangeOf(stage);
    return `${change ? describeChange(stage, change) : `${title} got another output`} after you opened it. Read the new output first.`;
  }
  if (stage.waitingFor === "file") return `${title} has passed its gate, but is not saved. ${stage.message}`;
  const ofStage = JSON.stringify({ type: "gate.decided", stage: stage.id });
  const [last] = await db().$queryRaw<{ data: EventOf<"gate.decided"> }[]>`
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

export async function approveGate(run: LockedRun, stage: Stage, decision: Decision): Promise<void> {
  await pass(run, stage, await record(run, stage, "approve", decision), decision.by);
}

export async function reviseGate(run: LockedRun, stage: Stage, decision: Decision): Promise<void> {
  const notes = [...(await threadNotes(stage)).notes, ...notesOf(decision)];
  await record(run, stage, "revise", decision);
  const prompt = followUp(await latestAttempt(stage), "Changes requested", composeRevision(notes));
  await queueAttempt(run, stage, { reason: "revision", prompt, by: decision.by });
}

/** The words of one person's decision. */
export function notesOf({ by, note = "", answers = [], more = [] }: Decision): GateNote[] {
  return [
    ...more,
    ...answers.map(({ question, answer }) => ({ author: by.name, quote: question, text: answer })),
    { author: by.name, text: note },
  ].filter(({ text }) => text.trim());
}

const WORDING = {
  approve: { type: "gate.approved", verb: "approved" },
  revise: { type: "gate.changes_requested", verb: "asked for changes to" },
} as const;

/** Returns everything that has been said at this gate, each thing once. */
async function record(run: LockedRun, stage: Stage, kind: keyof typeof WORDING, decision: Decision) {
  const { by, note = "", answers = [] } = decision;
  const threads = await threadNotes(stage);
  run.log({
    type: "gate.decided",
    stage: stage.id,
    attempt: stage.attempt,
    decision: kind,
    by: by.name,
    note,
    answers,
    threads: threads.open,
  });
  const { type, verb } = WORDING[kind];
  const summary = `${verb} ${titleOf(run.row, stage)}${withOpenThreads(threads)}`;
  await announce(run, by, type, summary, { stage, excerpt: note });
  return keepNotes(stage, [...threads.notes, ...notesOf(decision)]);
}

async function pass(run: LockedRun, stage: Stage, notes: GateNote[], by: Author): Promise<void> {
  const { output } = await db().attempt.findFirstOrThrow({
    where: { runId: stage.runId, stageId: stage.id, number: stage.attempt },
    select: { output: true },
  });
  const file = withGateNotes(output, notes);
  await db().runStage.updateMany({ where: rowOf(stage), data: { file } });
  await finishStage(run, stage, file, by);
}
