import { query } from "@/lib/core/db/sql";
import { plural } from "@/lib/core/text";
import { withGateNotes } from "@/lib/swarms/compose/further-turns";
import { joinItems, type ItemResult } from "@/lib/swarms/compose/joined-items";
import type { GateNote } from "@/lib/swarms/compose/types";
import type { Flag } from "../events";
import { itemsOf } from "../instances";
import { powersOf } from "../purposes";
import { withLatestAttempts, type Stage } from "../run-row";
import { addAttempt, endAttempt, logOutput, startAttempt, type Attempt } from "./attempts";
import { openGate } from "./gates";
import { listItems } from "./list-items";
import type { LockedRun } from "./locked-run";
import { addCounts } from "../sources/counts";

const NO_PROMPT = { system: "", messages: [], context: [] };

/** Gives a stage its items' outputs as one attempt, with all their flags, and opens its gate on that. */
export async function joinItemsOf(run: LockedRun, holder: Stage): Promise<void> {
  const items = itemsOf(run.row.stages, holder);
  const failed = items.find(({ status }) => status === "failed");
  // Nobody would come to the gate of a trial or an experiment, whereas a failed run can be retried.
  if (failed && !powersOf(run.row).isAttended)
    return run.setStatus(holder, "failed", { message: failed.message ?? undefined });
  await run.save();
  const replies = await repliesOf(items.filter(({ status }) => status === "done"));
  const leftOut = ((await listItems(run, holder)) ?? []).slice(items.length).map(({ label }) => label);
  const results = items.map(({ id, status, message, itemLabel }): ItemResult => {
    const label = itemLabel ?? "";
    const reply = replies.get(id);
    if (reply) return { label, output: withGateNotes(reply.output, reply.notes) };
    return { label, gap: status === "failed" ? "Its agent failed." : (message ?? "") };
  });
  const flags = [
    ...gapFlags(items, leftOut.length),
    ...items.flatMap(({ id, item }) =>
      (replies.get(id)?.flags ?? []).map(({ kind, message }) => ({
        kind,
        message: `Item ${item}: ${message}`,
      })),
    ),
  ];

  const output = joinItems(results, leftOut);
  const by = holder.itemsChangedBy ?? undefined;
  const attempt = addAttempt(run, holder, { reason: "joined", prompt: NO_PROMPT, by }, null);
  startAttempt(run, attempt);
  logOutput(run, attempt, output);
  const writtenBy = [...new Set(items.flatMap((item) => (replies.has(item.id) ? item.writtenBy : [])))];
  const evidence = addCounts([...replies.values()].map((reply) => reply.evidence));
  await endAttempt(run, attempt, { status: "done", output, flags, evidence, writtenBy });
  await openGate(run, holder, flags);
}

async function repliesOf(items: Stage[]) {
  const rows = await query<Pick<Attempt, "id" | "output" | "flags" | "evidence"> & { notes: GateNote[] }>`
    SELECT stage.id, output, flags, evidence, notes FROM ${withLatestAttempts(items)}`;
  return new Map(rows.map((row) => [row.id, row]));
}

function gapFlags(items: Stage[], leftOut: number): Flag[] {
  const count = (status: string) => items.filter((item) => item.status === status).length;
  const all = plural(items.length + leftOut, "item");
  const messages = [
    !items.length && "It has no items, so nothing was looked into.",
    count("failed") > 0 && `${count("failed")} of ${all} failed. Retry, or approve to go on with that gap.`,
    count("skipped") > 0 && `Dropped: ${count("skipped")} of ${all}.`,
    leftOut > 0 && `Past the limit, and not started: ${leftOut} of ${all}.`,
  ];
  return messages.flatMap((message) => (message ? { kind: "items", message } : []));
}
