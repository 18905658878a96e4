import { db } from "@/lib/core/db/client";
import { execute } from "@/lib/core/db/sql";
import { isAppError, messageOf } from "@/lib/core/errors";
import type { JobContext } from "@/lib/core/jobs/queue";
import { LimitReached, ModelError } from "@/lib/models/call/model-error";
import { askModel } from "@/lib/models/ask-model";
import { Shortfall } from "@/lib/runs/machine/allot";
import { estimateTokens } from "@/lib/swarms/compose/measure";
import { asExperiment, changeExperiment, loadSetup } from "../experiment-row";
import { scheduleAdvance } from "../job-names";
import { isOver } from "../schemas";
import { CHECK_EVERY_MS, NO_OUTCOME, pauseFor, USED_UP } from "../work/advance-experiment";
import { reserveVerdict } from "../work/budget";
import { briefOf, combineOrders, JUDGE_SYSTEM, judgePrompt, readChoice } from "./judge-prompt";

const TRIES = 4;
const MAX_REASON_CHARACTERS = 4000;
const AT_A_LIMIT =
  "Resume to ask again. If it then answers other pairs but not this one, this one counts as unanswered.";

const hasAnswered = async (experimentId: string, judge: string) =>
  (await db().experimentVote.count({
    where: {
      pair: { experimentId },
      judge,
      outcome: { not: null },
      OR: [{ fault: null }, { fault: "flip" }],
    },
  })) > 0;

/** Asks a model about one pair, in both orders. A call that fails pauses the experiment, and leaves the vote open. */
export async function judgePair(
  key: { pairId: string; judge: string },
  { attempt, signal }: JobContext,
): Promise<void> {
  const vote = await db().experimentVote.findUnique({
    where: { pairId_judge: key },
    include: { pair: { include: { first: true, second: true, experiment: true } } },
  });
  if (!vote || vote.outcome) return;
  const { first, second } = vote.pair;
  const experiment = asExperiment(vote.pair.experiment);
  const { id, projectId, plan, status } = experiment;
  const open = { ...key, outcome: null };
  const release = (failed = vote.failed) =>
    db().experimentVote.updateMany({ where: open, data: { queuedAt: null, failed } });
  if (isOver(status)) return void (await release());

  const brief = briefOf((await loadSetup(first)).snapshot.material, plan.items);
  async function ask(a: string, b: string, maxOutput?: number): Promise<string> {
    const prompt = judgePrompt(plan.rubric, brief, a, b);
    const { text, truncated } = await askModel({
      model: key.judge,
      system: JUDGE_SYSTEM,
      prompt,
      maxOutput,
      signal,
      record: ({ tokens, cost }) => execute`
        UPDATE "ExperimentVote" SET tokens = tokens + ${tokens}::int, cost = coalesce(cost, 0) + ${cost ?? 0}::float8
        WHERE "pairId" = ${key.pairId} AND judge = ${key.judge}`,
    });
    if (truncated)
      throw new LimitReached("Its reply was cut off by its token limit. Raise that in Settings → Models.");
    return text.replaceAll("\0", "");
  }
  const cast = (verdict: ReturnType<typeof combineOrders>, reason: string) =>
    db().experimentVote.updateMany({
      where: open,
      data: { ...verdict, reason, firstReply: null, castAt: new Date() },
    });

  const pause = (message: string, failed?: boolean) =>
    changeExperiment(projectId, id, async (current) => {
      await release(failed);
      if (current.status === "running") await pauseFor(current, message);
    });

  try {
    const input = estimateTokens(JUDGE_SYSTEM + judgePrompt(plan.rubric, brief, first.output, second.output));
    const maxOutput = await reserveVerdict(experiment, key, input);
    if (maxOutput instanceof Shortfall) {
      await (maxOutput.isPassing ? release() : pause(USED_UP));
      return await scheduleAdvance(id, CHECK_EVERY_MS);
    }
    const straight = vote.firstReply ?? (await ask(first.output, second.output, maxOutput));
    await db().experimentVote.updateMany({ where: open, data: { firstReply: straight } });
    const swapped = await ask(second.output, first.output, maxOutput);
    const reasons = [straight, swapped].map(
      (reply, order) =>
        `With ${plan.arms[(order ? second : first).arm]?.label} as A:\n${[...reply.trim()].slice(-MAX_REASON_CHARACTERS).join("")}`,
    );
    await cast(combineOrders(readChoice(straight), readChoice(swapped)), reasons.join("\n\n"));
  } catch (error) {
    const isRefusal = error instanceof ModelError ? !error.retry : isAppError(error);
    if (signal.aborted || (!isRefusal && attempt < TRIES)) throw error;
    const hitLimit = error instanceof LimitReached;
    // If the judge has answered other pairs, one pair that exceeds its limit must not block the experiment.
    if (hitLimit && vote.failed && (await hasAnswered(id, key.judge)))
      await cast({ outcome: "tie", fault: "unreadable" }, messageOf(error));
    else
      await pause(
        `The judge ${key.judge} failed. ${messageOf(error)} ${hitLimit ? AT_A_LIMIT : NO_OUTCOME}`,
        hitLimit || vote.failed,
      );
  }
  await scheduleAdvance(id);
}
