import { z } from "zod";
import { defineJob, enqueue } from "@/lib/core/jobs/queue";
import { verdictsToRestOn } from "@/lib/tfw/decision";
import { doubtsUnderAnswer, shakenVerdicts } from "@/lib/tfw/revisit";
import type { RestsOn, TaskModel } from "@/lib/tfw/types";
import { hashOf } from "../documents/hash";
import type { Headline } from "./contracts";

/** Tells a decision's owner of any new reason to revisit it. */
export const watchDecision = defineJob({ name: "watchDecision", payload: z.object({ task: z.string() }) });

/** An import arrives in batches, and a task that is only half there must not raise an alarm. */
const SETTLE_MS = 2000;

export const watchSoon = (task: string) =>
  enqueue(watchDecision, { task }, { key: `decision:${task}`, runAt: new Date(Date.now() + SETTLE_MS) });

/** What a task's row remembers for a DECISION.md that lists no verdicts. */
export interface Assumed {
  /** Tells one decision from the next. */
  hash: string;
  restsOn: RestsOn[];
}

/** A hand-written decision is taken to rest on each verdict as the board first saw it beside that decision. */
export function assumedFor({ decision, hypotheses }: TaskModel, stored: Assumed | null): Assumed | null {
  if (!decision || decision.restsOn) return null;
  const hash = hashOf(Buffer.from(`${decision.date} ${decision.text}`));
  const known = stored?.hash === hash ? stored.restsOn : [];
  const ids = new Set(known.map(({ id }) => id));
  return { hash, restsOn: [...known, ...verdictsToRestOn(hypotheses).filter(({ id }) => !ids.has(id))] };
}

/** The task's decision, else its answer, as lists show it. */
export function headlineOf(task: TaskModel, assumed: Assumed | null): Headline | null {
  const { decision, answer } = task;
  if (decision) {
    const inDoubt = shakenVerdicts(task, decision.restsOn ?? assumed?.restsOn ?? []).length > 0;
    return { kind: "decision", text: decision.summary, inDoubt, revisitOn: decision.revisitOn };
  }
  if (!answer) return null;
  const kind = answer.from === "conclusion" ? "conclusion" : "answer";
  return { kind, text: answer.summary, inDoubt: doubtsUnderAnswer(task).length > 0, revisitOn: null };
}
