import { SYSTEM, type Author } from "@/lib/auth/actor";
import { db } from "@/lib/db/client";
import { AppError } from "@/lib/errors";
import { composeRevision, withGateNotes } from "@/lib/swarms/compose/follow-ups";
import type { GateNote } from "@/lib/swarms/compose/types";
import { stageTitle } from "@/lib/swarms/stages";
import type { Answer, EventOf } from "../events";
import { rowOf, type Stage } from "../run-row";
import { announce, announceGate, titleOf } from "./announce";
import { latestAttempt, queueAttempt } from "./attempts";
import { keepNotes, restrictsWords, threadNotes, withOpenThreads } from "./gate-notes";
import type { LockedRun } from "./locked-run";
import { followUp } from "./prompts";
import { writeStageFile } from "./write-stage-file";

export interface Decision {
  by: Author;
  note?: string;
  answers?: Answer[];
  /** What others have said with earlier approvals. It goes where the note goes. */
  more?: GateNote[];
}

export async function openGate(run: LockedRun, stage: Stage): Promise<void> {
  const threads = await threadNotes(stage);
  if (stage.gate === "human" || (threads.notes.length && restrictsWords(run))) {
    run.setStatus(stage, "waiting", { waitingFor: "gate" });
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

async function whatHappened(stage: Stage): Promise<string> {
  const title = stageTitle(stage.id);
  if (stage.status === "cancelled") return "The run was cancelled.";
  if (stage.waitingFor === "gate") {
    const { reason, by } = await latestAttempt(stage);
    const change = reason === "edit" ? `${by} edited ${title}` : `${title} was revised`;
    return `${change} after you opened it. Read the new output first.`;
  }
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
  await queueAttempt(run, stage, { reason: "revision", prompt, by: decision.by.name });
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
  const message = run.row.purpose === "task" ? await writeStageFile(run, stage, file, by) : undefined;
  run.setStatus(stage, "done", { message });
}
