import { db } from "@/lib/core/db/client";
import { query } from "@/lib/core/db/sql";
import { withGateNotes } from "@/lib/swarms/compose/further-turns";
import type { GateNote, StageRequest } from "@/lib/swarms/compose/types";
import { definitionId, instanceId } from "@/lib/swarms/instance-id";
import { itemsOf, latestInstances } from "../instances";
import { withLatestAttempts, type Stage } from "../run-row";
import { eachOnce, lateNotes, notesConcerning, type Passed } from "./gate-notes";
import type { RunState } from "./locked-run";

/** What an instance's prompt takes from the others. `passed` has the file of every instance whose gate has passed. */
export async function earlierWork(run: RunState, stage: Stage, passed: Passed[]) {
  const latest = latestInstances(run.row.stages);
  const fileOf = (id?: string) => passed.find((one) => one.id === id)?.file;
  // A trial borrows the files of the stages that it does not have.
  const borrowed = (await run.snapshot()).carried.filter((file) => !latest.has(file.stage));
  const outputs = Object.fromEntries(borrowed.map(({ stage, text }) => [stage, text]));
  const skipped: Record<string, string> = {};
  for (const [id, instance] of latest) {
    const file = fileOf(instance.id);
    if (file !== undefined) outputs[id] = file;
    else if (instance.status === "skipped") skipped[id] = instance.message ?? "";
  }

  const item = stage.item ? await textOf(stage) : undefined;
  const work = { outputs, skipped, item, round: run.options.sample?.round } satisfies Partial<StageRequest>;
  const own = definitionId(stage.id);
  const judge = latest.get(own)?.flow.loop;
  if (!judge || !stage.round || stage.round === 1) return work;
  const before = (id: string) => instanceId({ stage: id, round: (stage.round ?? 1) - 1 });
  const [mine, judges] = [own, judge].map((id) => passed.find((one) => one.id === before(id)));
  // The file of a stage with items holds them all, and an item may see only its own.
  const draft =
    mine && (item === undefined ? await withLateNotes(run, mine) : await lastOutputOn(run, mine, item));
  const objection = judges && (await withLateNotes(run, judges));
  return { ...work, round: { number: stage.round, judge, draft, objection } };
}

const withLateNotes = async (run: RunState, passed: Passed) =>
  withGateNotes(passed.file, await lateNotes(run, [passed]));

const textOf = async ({ runId, id }: Stage) =>
  (await db().runStage.findFirstOrThrow({ where: { runId, id }, select: { itemText: true } })).itemText ?? "";

/** What the agent of this item wrote in the round before, with what people said of it. */
async function lastOutputOn(run: RunState, holder: Passed, item: string) {
  const done = itemsOf(run.row.stages, holder).filter(({ status }) => status === "done");
  const [last] = await query<{ id: string; output: string; notes: GateNote[] }>`
    SELECT stage.id, output, notes FROM ${withLatestAttempts(done)}
    WHERE "itemText" = ${item} ORDER BY item LIMIT 1`;
  if (!last) return undefined;
  const onStage = [...run.stage(holder.id).notes, ...(await lateNotes(run, [holder]))];
  return withGateNotes(last.output, eachOnce([...last.notes, ...notesConcerning(last, onStage)]));
}

/**
 * The instance whose conversation this one continues. Items each branch off from where their stage first began, so
 * that none sees another, and the conversation goes on without them.
 */
export function speakerBefore({ row: { stages } }: RunState, stage: Stage): Stage | undefined {
  if (stage.agent !== "coordinator") return undefined;
  const own = definitionId(stage.id);
  const { position } =
    (stage.item && stages.find(({ id, item }) => !item && definitionId(id) === own)) || stage;
  return stages.findLast(
    (other) =>
      other.agent === "coordinator" &&
      other.position < position &&
      !other.item &&
      !other.flow.each &&
      other.attempt,
  );
}
