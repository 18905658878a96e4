import { db } from "@/lib/core/db/client";
import { execute, query } from "@/lib/core/db/sql";
import { storableJson } from "@/lib/core/storable";
import type { ModelReply } from "@/lib/models/call/call-model";
import type { StageReply } from "../runners/runner";
import type { Attempt } from "./attempts";
import type { Spent } from "./spent";

/** A model call that asked for tools. */
export interface ToolRequest extends Pick<ModelReply, "message" | "text" | "toolCalls" | "counted"> {
  kind: "request";
  model: string;
  /** The call's input in tokens, by our estimate. */
  estimated: number;
}

/** Stored before a tool with side effects is called, so that it is never called twice. */
export interface ToolBegun {
  kind: "begun";
  call: string;
}

export interface ToolResult {
  kind: "result";
  call: string;
  output: string;
  failed: boolean;
}

/** A runner's finished reply, stored before its gate opens. */
export interface Answer {
  kind: "answer";
  model: string;
  reply: StageReply;
}

export type ToolStep = ToolRequest | ToolBegun | ToolResult;
export type Step = ToolStep | Answer;

/** What earlier attempts on the same prompt have left for a retry. */
export interface Earlier {
  steps: ToolStep[];
  /** When the first of them started. */
  since: Date;
  answer?: Answer;
}

/** False if the step is there already, or the attempt has ended. It needs no lock on the run. */
export async function storeStep(
  attemptId: string,
  number: number,
  step: Step,
  spent: Spent,
): Promise<boolean> {
  const stored = await execute`
    INSERT INTO "Step" ("attemptId", number, data, spent)
    SELECT id, ${number}::int, ${storableJson(step)}::jsonb, ${JSON.stringify(spent)}::jsonb
    FROM "Attempt" WHERE id = ${attemptId} AND status = 'running' FOR SHARE
    ON CONFLICT DO NOTHING`;
  return stored > 0;
}

/** A retry goes on from the steps of the attempts before it, back to the one that first got its prompt. */
export async function loadEarlier({ runId, stageId, number, reason }: Attempt): Promise<Earlier> {
  if (reason !== "retry") return { steps: [], since: new Date() };
  const where = { runId, stageId, number: { lt: number } };
  const { _max: first } = await db().attempt.aggregate({
    where: { ...where, reason: { not: "retry" } },
    _max: { number: true },
  });
  const attempts = await db().attempt.findMany({
    where: { ...where, number: { lt: number, gte: first.number ?? 0 } },
    select: { status: true, startedAt: true, steps: { select: { data: true }, orderBy: { number: "asc" } } },
    orderBy: { number: "asc" },
  });
  const earlier: Earlier = { steps: [], since: attempts[0]?.startedAt ?? new Date() };
  for (const { status, steps } of attempts) {
    for (const step of steps.map(({ data }) => data as unknown as Step))
      if (step.kind === "answer") earlier.answer = step;
      else earlier.steps.push(step);
    // An answer that was taken or turned down is the very thing that is being retried.
    if (status !== "interrupted") earlier.answer = undefined;
  }
  return earlier;
}

/** How far an attempt had come when its worker died. */
export async function lastStepOf({ id }: Attempt) {
  const [last] = await query<{ kind: Step["kind"]; spent: Spent }>`
    SELECT data ->> 'kind' AS kind, spent FROM "Step" WHERE "attemptId" = ${id} ORDER BY number DESC LIMIT 1`;
  return last;
}
