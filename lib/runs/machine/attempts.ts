import { v7 as uuidv7 } from "uuid";
import type { Author } from "@/lib/core/actor";
import { db } from "@/lib/core/db/client";
import type { Attempt as AttemptRow } from "@/lib/core/db/generated/client";
import { notify } from "@/lib/core/db/notify";
import { enqueue } from "@/lib/core/jobs/queue";
import { storable } from "@/lib/core/storable";
import { NOTHING_USED, type Used } from "../tools/allowance";
import type { AttemptReason, AttemptStatus, Flag, Usage } from "../events";
import { attemptJob } from "../job-names";
import { streamedText } from "../log/streamed-text";
import { attemptTopic } from "../log/topics";
import type { Stage } from "../run-row";
import { runnerOf } from "../runners";
import { announceWantedReply } from "./announce";
import type { LockedRun } from "./locked-run";
import { sentTo, type StoredPrompt } from "./prompts";
import type { EvidenceCounts } from "../sources/counts";

/** What the stage had used up when an attempt began. A person's retry or revision starts it afresh. */
export interface Progress {
  loop: number;
  repaired: boolean;
  /** Whether the repair turn was for something that the model had invented. */
  hasInvented?: boolean;
  /** Attempts since the last step that failed or were cut off. */
  faults: number;
  /** And those that found the provider busy. */
  overloads?: number;
  /** The tokens that the next call will send, where that is not just the prompt. 0 if no call is left to make. */
  nextInput?: number;
  used: Used;
}

/** For a stage that has come a step further, or that someone retries. */
export const withoutFaults = ({ overloads, nextInput, ...progress }: Progress): Progress => ({
  ...progress,
  faults: 0,
});

const FRESH_START: Progress = { loop: 1, repaired: false, faults: 0, used: NOTHING_USED };

export interface Attempt extends Omit<
  AttemptRow,
  "prompt" | "progress" | "reason" | "status" | "usage" | "flags" | "evidence"
> {
  /** Null until a worker composes it, which it does just before the attempt starts. */
  prompt: StoredPrompt | null;
  progress: Progress;
  reason: AttemptReason;
  status: AttemptStatus;
  usage: Usage | null;
  flags: Flag[];
  evidence: EvidenceCounts | null;
}

/** What the checks made of a stage's latest attempt, without its long texts. */
export async function checksOf({ runId, id, attempt }: Stage): Promise<Pick<Attempt, "flags" | "evidence">> {
  const row = await db().attempt.findFirst({
    where: { runId, stageId: id, number: attempt },
    select: { flags: true, evidence: true },
  });
  return row ? (row as unknown as Attempt) : { flags: [], evidence: null };
}

export interface NewAttempt {
  reason: AttemptReason;
  prompt: StoredPrompt | null;
  progress?: Progress;
  by?: Author;
}

const UNSTARTED = {
  status: "queued",
  logged: 0,
  output: "",
  writtenBy: [],
  flags: [],
  evidence: null,
  questions: [],
  error: null,
  hitLimit: false,
  usage: null,
  cost: null,
  reservedTokens: 0,
  reservedCost: 0,
  startedAt: null,
  endedAt: null,
} satisfies Partial<Attempt>;

export function addAttempt(run: LockedRun, stage: Stage, next: NewAttempt, model: string | null): Attempt {
  const { reason, prompt, progress = FRESH_START, by } = next;
  const attempt: Attempt = {
    ...UNSTARTED,
    id: uuidv7(),
    runId: stage.runId,
    stageId: stage.id,
    number: ++stage.attempt,
    reason,
    by: by?.name ?? null,
    byId: by?.userId ?? null,
    model,
    prompt,
    progress,
  };
  run.attempts.push(attempt);
  return attempt;
}

/** Hands the stage to a worker, or to whoever will submit its reply. */
export async function queueAttempt(
  run: LockedRun,
  stage: Stage,
  next: NewAttempt,
  later?: { runAt: Date; message: string },
): Promise<void> {
  const runner = runnerOf(stage.model);
  const prompt = runner.inEditor ? unseen(sentTo(next)) : next.prompt;
  const attempt = addAttempt(run, stage, { ...next, prompt }, stage.model);
  if (!runner.run) {
    startAttempt(run, attempt);
    run.setStatus(stage, "waiting", { waitingFor: "reply" });
    return announceWantedReply(run, stage);
  }
  if (later || stage.status !== "running") run.setStatus(stage, "queued", { message: later?.message });
  if (later || !run.takeSpareJob(attempt)) await enqueueAttempt(attempt.id, later?.runAt);
}

export const enqueueAttempt = (id: string, runAt?: Date) =>
  enqueue(attemptJob, { attempt: id }, { key: id, runAt });

const unseen = (prompt: StoredPrompt): StoredPrompt => ({
  ...prompt,
  context: prompt.context.map((entry) => ({ ...entry, state: "unknown", note: null })),
});

const entriesOf = ({ context }: StoredPrompt) => context.map(({ text, ...entry }) => entry);

export function startAttempt(run: LockedRun, attempt: Attempt, prompt = sentTo(attempt)): void {
  const { stageId, number, reason, model, by } = attempt;
  Object.assign(attempt, { status: "running", startedAt: new Date(), prompt });
  const { system } = prompt;
  run.log({
    type: "attempt.started",
    stage: stageId,
    attempt: number,
    reason,
    model,
    by,
    system,
    context: entriesOf(prompt),
  });
}

export interface Ending {
  status: Exclude<AttemptStatus, "queued" | "running">;
  /** By default, as much as was streamed. */
  output?: string;
  /** Whether viewers have yet to get the output, or got other text. */
  unsent?: boolean;
  /** The prompt with what is now known of its context. */
  prompt?: StoredPrompt;
  error?: string;
  hitLimit?: boolean;
  flags?: Flag[];
  evidence?: EvidenceCounts | null;
  questions?: string[];
  /** Given for an attempt that is done. */
  writtenBy?: string[];
}

export async function endAttempt(run: LockedRun, attempt: Attempt, ending: Ending): Promise<void> {
  const { status, prompt, flags = [], questions = [], writtenBy } = ending;
  const evidence = ending.evidence ?? undefined;
  const { id, stageId, number, usage, cost } = attempt;
  const output = ending.output ?? (await run.save().then(() => streamedText(attempt)));
  const error = ending.error ? storable(ending.error) : null;
  if (attempt.status === "running")
    run.log({
      type: "attempt.ended",
      stage: stageId,
      attempt: number,
      status,
      error,
      usage,
      cost,
      flags,
      evidence,
      questions,
      writtenBy,
      output: ending.unsent ? output : undefined,
      context: prompt && entriesOf(prompt),
    });
  if (status === "cancelled" || status === "interrupted") await notify(attemptTopic(id));
  if (writtenBy) run.stage(stageId).writtenBy = writtenBy;
  Object.assign(attempt, {
    status,
    output,
    error,
    flags,
    questions,
    evidence: evidence ?? null,
    hitLimit: !!ending.hitLimit,
    writtenBy: writtenBy ?? [],
    prompt: prompt ?? attempt.prompt,
    endedAt: new Date(),
  } satisfies Partial<Attempt>);
}

/** Stops whatever works on the stage, or is about to. */
export async function cancelOpenAttempt(run: LockedRun, stage: Stage): Promise<void> {
  const attempt = stage.attempt ? await run.latestAttempt(stage) : undefined;
  if (attempt && !attempt.endedAt) await endAttempt(run, attempt, { status: "cancelled" });
}

/** For text that arrives whole: a person's, or a file's. */
export function logOutput(run: LockedRun, { stageId, number }: Attempt, text: string): void {
  run.log({ type: "output", stage: stageId, attempt: number, text });
}
