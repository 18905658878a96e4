import { SYSTEM, type Author } from "@/lib/core/actor";
import { db } from "@/lib/core/db/client";
import { composeRevision, withGateNotes } from "@/lib/swarms/compose/follow-ups";
import type { GateNote } from "@/lib/swarms/compose/types";
import { isCutOff, needsReading, type Answer, type Flag } from "../events";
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
  /** The notes of earlier approvals, which are passed on with this decision's note. */
  more?: GateNote[];
}

const whyHeld = (flags: Flag[]) =>
  `Its reply ${isCutOff(flags) ? "was cut off by the token limit" : "cannot be trusted as it is"}, so it did not pass its automatic gate.`;

/** A reply that needs reading makes an automatic gate a person's from then on, so that no edit or retry passes unread. */
export async function openGate(run: LockedRun, stage: Stage, flags: Flag[]): Promise<void> {
  const isHeld = stage.gate === "auto" && needsReading(flags);
  if (isHeld) stage.gate = "human";
  const threads = await threadNotes(stage);
  if (stage.gate === "human" || (threads.notes.length && restrictsWords(run))) {
    run.setStatus(stage, "waiting", { waitingFor: "gate", message: isHeld ? whyHeld(flags) : undefined });
    return announceGate(run, stage);
  }
  const decided = { stage: stage.id, attempt: stage.attempt, by: null, note: "", answers: [] };
  run.log({ type: "gate.decided", decision: "approve", ...decided, threads: threads.open });
  await pass(run, stage, await keepNotes(stage, threads.notes), SYSTEM);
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
