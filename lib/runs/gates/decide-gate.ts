import type { ArgsOf } from "@/lib/core/api/contract";
import type { ProjectContext } from "@/lib/core/api/operation";
import { db } from "@/lib/core/db/client";
import type { Approval } from "@/lib/core/db/generated/client";
import { AppError } from "@/lib/core/errors";
import type * as contracts from "../contracts";
import type { Answer } from "../events";
import { announce, titleOf } from "../machine/announce";
import { changeRun } from "../machine/change-run";
import { threadNotes, withOpenThreads } from "../machine/gate-notes";
import { approveGate, notesOf, reviseGate, type Decision } from "../machine/gates";
import type { LockedRun } from "../machine/locked-run";
import { chooseOutcome } from "../machine/outcomes";
import { requireGateAsSeen } from "../machine/waiting-gate";
import { getRun } from "../read-runs";
import type { Stage } from "../run-row";
import { admitWords } from "../runners";
import { fromJson } from "../snapshot";
import type { GateNote } from "@/lib/swarms/compose/types";
import { holderId } from "@/lib/swarms/instance-id";
import { stageTitle } from "@/lib/swarms/stages";
import { tallyGate } from "./tally";
import { hasRole, type Actor } from "@/lib/core/actor";
import { iterationConcluded } from "./align-hl";

/**
 * Decisions take turns under the run's lock, so one of them moves the gate and the others are told of it.
 * `sendAlong` stores what goes with the decision, in the same transaction: a refused decision leaves none of it.
 */
export async function decideGate(
  context: ProjectContext,
  input: ArgsOf<typeof contracts.decideGate>,
  sendAlong: (run: LockedRun, stage: Stage, decision: Decision) => Promise<void>,
) {
  const decision = {
    by: context.actor,
    note: input.note,
    answers: input.answers.filter(({ answer }) => answer.trim()),
  };
  await changeRun(input.run, async (run) => {
    const stage = await requireGateAsSeen(run, input, context.actor);
    assertFits(stage, input);
    if (input.alignHl) assertMayAlign(context.actor, run, stage, input.decision);
    await sendAlong(run, stage, decision);
    const saysSomething = notesOf(decision).length + (await threadNotes(stage)).notes.length > 0;
    if (input.decision === "revise" && !saysSomething)
      throw new AppError("invalid", "Say what should change: write a note, or comment on a passage.");
    if (saysSomething) admitWords(context.actor, run.row.stages);
    if (input.decision === "revise") return requestChanges(run, stage, decision);
    await chooseOutcome(run, stage, context.actor, input);
    await approve(context, run, stage, decision, input.alignHl);
  });
  return getRun(input.run);
}

function assertFits(
  { id, item }: Stage,
  { decision, outcome, anotherRound }: ArgsOf<typeof contracts.decideGate>,
) {
  if (decision === "approve" && item)
    throw new AppError(
      "invalid",
      `One gate covers all the items of ${stageTitle(holderId(id))}. Approve "${holderId(id)}".`,
    );
  if (decision === "revise" && (outcome || anotherRound))
    throw new AppError("invalid", "An outcome or another round goes with an approval, not with a revision.");
}

function assertMayAlign(actor: Actor, run: LockedRun, stage: Stage, decision: "approve" | "revise") {
  if (!hasRole(actor, "editor"))
    throw new AppError("forbidden", "Bringing the framing's statuses along takes the editor role.");
  if (decision === "revise")
    throw new AppError("invalid", "The framing's statuses come along with an approval, not with a revision.");
  if (!iterationConcluded(run.row, stage))
    throw new AppError(
      "invalid",
      `${stageTitle(stage.id)} does not write an iteration's result to the task, so it has no statuses for the framing.`,
    );
}

async function approve(
  { actor, project }: ProjectContext,
  run: LockedRun,
  stage: Stage,
  decision: Required<Omit<Decision, "more">>,
  alignHl?: boolean,
) {
  const { rule, approvals, missing, hasApproved, refusalFor } = await tallyGate(project, run.row, stage);
  const refusal = refusalFor(actor);
  if (refusal) throw new AppError(refusal.code, refusal.message);

  const { note, answers } = decision;
  const approval = { runId: stage.runId, stage: stage.id, attempt: stage.attempt, userId: actor.userId };
  if (!hasApproved(actor.userId))
    await db().approval.create({ data: { ...approval, name: actor.name, note, answers, alignHl } });
  else if (alignHl !== undefined) await db().approval.updateMany({ where: approval, data: { alignHl } });
  if (missing <= 1) return approveGate(run, stage, { ...decision, more: approvals.flatMap(saidWith) });
  const count = `${rule.approvals - missing + 1} of ${rule.approvals}`;
  const summary = `approved ${titleOf(run.row, stage)} (${count})${withOpenThreads(await threadNotes(stage))}`;
  await announce(run, actor, "gate.approved", summary, {
    stage,
    excerpt: note,
  });
}

async function requestChanges(run: LockedRun, stage: Stage, decision: Decision) {
  const approvals = await db().approval.findMany({
    where: { runId: stage.runId, stage: stage.id, attempt: stage.attempt },
    orderBy: { id: "asc" },
  });
  await reviseGate(run, stage, { ...decision, more: approvals.flatMap(saidWith) });
}

const saidWith = ({ userId, name, note, answers }: Approval): GateNote[] =>
  notesOf({ by: { userId, name }, note, answers: fromJson<Answer[]>(answers) });
