import type { UseCase } from "@/lib/core/api/operation";
import { AppError } from "@/lib/core/errors";
import { finishedIterations } from "@/lib/tfw/attention";
import { labelOf, nextHypothesisId, splitHypothesisId } from "@/lib/tfw/edit/hypotheses";
import { addressOf, statusText } from "@/lib/tfw/guesses";
import type { Hypothesis } from "@/lib/tfw/types";
import { assertSeen } from "./assert-seen";
import { changeTask, type Draft } from "./change-task";
import type * as contracts from "./contracts";

async function add(draft: Draft, statement: string, parent?: Hypothesis) {
  const ids = draft.task.hypotheses.map(({ id }) => id);
  const id = parent ? splitHypothesisId(parent.id, ids) : nextHypothesisId(ids);
  const after =
    parent && ids.findLast((other) => other.slice(0, -1) === id.slice(0, -1) || other === parent.id);
  await draft.setHypothesis(draft.hlPath, { id, statement, label: labelOf("open"), ifNew: { after } });
  return id;
}

export const addHypothesis: UseCase<typeof contracts.addHypothesis> = (context, input) =>
  changeTask(context, input, async (draft) => {
    const parent = input.splitFrom === undefined ? undefined : draft.hypothesis(input.splitFrom);
    const id = await add(draft, input.statement, parent);
    const summary = parent
      ? `split ${id} off ${parent.id} in ${draft.task.key}`
      : `added ${id} to ${draft.task.key}`;
    return { type: "hypothesis.added", summary, hypothesis: id, id };
  });

export const rewordHypothesis: UseCase<typeof contracts.rewordHypothesis> = (context, input) =>
  changeTask(context, input, async (draft) => {
    const hypothesis = draft.hypothesis(input.hypothesis);
    const { id, path, statement } = hypothesis;
    if (statement !== input.statement) assertSeen(hypothesis, input.basedOn, []);
    await draft.setHypothesis(path, { id, statement: input.statement });
    return { type: "hypothesis.reworded", summary: `reworded ${id} of ${draft.task.key}`, hypothesis: id };
  });

/** Writes a verdict where the iteration, or the HL for null, keeps this hypothesis's. With `keepsStatus`, a guess must stay one. */
export function writeVerdict(
  draft: Draft,
  hypothesis: Hypothesis,
  iteration: number | null,
  { keepsStatus, ...verdict }: { label: string; evidence: string; keepsStatus?: boolean },
) {
  const { id, statement, verdicts } = hypothesis;
  const home =
    iteration === null
      ? draft.hlPath
      : draft.task.iterations.find(({ number }) => number === iteration)?.resPath;
  if (!home)
    throw new AppError(
      "invalid",
      `Iteration ${iteration} has no result to hold a verdict. Record the whole iteration, or choose a finished one or the framing.`,
    );
  const before = verdicts.findLast((other) => other.iteration === null || other.iteration < (iteration ?? 0));
  const earlier = before ? statusText(before) : "new";
  if (!keepsStatus) draft.judged.add(addressOf({ kind: "verdict", iteration, id }));
  const path = verdicts.find((other) => other.iteration === iteration)?.path ?? home;
  return draft.setHypothesis(path, { id, ...verdict, ifNew: { statement, earlier } });
}

export const recordVerdict: UseCase<typeof contracts.recordVerdict> = (
  context,
  { status, evidence, ...input },
) =>
  changeTask(context, input, async (draft) => {
    const hypothesis = draft.hypothesis(input.hypothesis);
    const { iteration = finishedIterations(draft.task).at(-1)?.number ?? null } = input;
    assertSeen(hypothesis, input.basedOn, [iteration]);
    await writeVerdict(draft, hypothesis, iteration, { label: labelOf(status), evidence });
    const where = iteration === null ? "the framing" : `iteration ${iteration}`;
    return {
      type: "hypothesis.judged",
      summary: `marked ${hypothesis.id} of ${draft.task.key} ${status} in ${where}`,
      hypothesis: hypothesis.id,
    };
  });

export const supersedeHypothesis: UseCase<typeof contracts.supersedeHypothesis> = (
  context,
  { by, statement, reason, ...input },
) =>
  changeTask(context, input, async (draft) => {
    const old = draft.hypothesis(input.hypothesis);
    if ((by === undefined) === (statement === undefined))
      throw new AppError("invalid", "Give either the hypothesis that supersedes it (by) or a new statement.");
    const id = statement === undefined ? draft.hypothesis(by ?? "").id : await add(draft, statement);
    if (id === old.id) throw new AppError("invalid", `${id} cannot supersede itself.`);
    const label = `${labelOf("superseded")} by ${id}`;
    // An iteration's verdict outranks the HL's, so the latest has to say it too. What it said stays as evidence.
    const last = old.verdicts.at(-1);
    const iteration = last?.iteration
      ? (finishedIterations(draft.task).at(-1)?.number ?? last.iteration)
      : null;
    assertSeen(old, input.basedOn, [null, iteration, last?.iteration ?? null]);
    await writeVerdict(draft, old, null, { label, evidence: reason });
    if (last && iteration !== null) {
      const replaced = iteration === last.iteration ? `Before: ${last.label}. ${last.evidence}` : "";
      await writeVerdict(draft, old, iteration, {
        label,
        evidence: [reason, replaced].filter(Boolean).join(" — "),
      });
    }
    return {
      type: "hypothesis.superseded",
      summary: `superseded ${old.id} of ${draft.task.key} by ${id}`,
      hypothesis: old.id,
      id,
    };
  });
