import type { ArgsOf } from "@/lib/core/api/contract";
import type { Context } from "@/lib/core/api/operation";
import { query } from "@/lib/core/db/sql";
import { AppError } from "@/lib/core/errors";
import { plural } from "@/lib/core/text";
import { MAX_ITEMS } from "@/lib/swarms/settings";
import { stageTitle } from "@/lib/swarms/stages";
import type * as contracts from "./contracts";
import { estimateItems } from "./estimate-items";
import { announce, titleOf } from "./machine/announce";
import { cancelOpenAttempt } from "./machine/attempts";
import { changeRun } from "./machine/change-run";
import { earlierWork } from "./machine/earlier-work";
import { addItems, reopenHolder } from "./machine/items";
import { itemLimitOf, listItems } from "./machine/list-items";
import { LockedRun } from "./machine/locked-run";
import { definitionOf } from "./machine/prompts";
import { getRun } from "./read-runs";
import { requireStageAsSeen } from "./run-row";
import { sourcesOfRun } from "./sources/sources-of-run";

export async function previewItems(input: ArgsOf<typeof contracts.previewItems>) {
  const run = await LockedRun.peek(input.run);
  const stage = run.stage(input.stage);
  if (!stage.flow.each) throw new AppError("invalid", `${stageTitle(stage.id)} has no items.`);
  const items = await listItems(run, stage);
  const passed = await query<{ id: string; file: string }>`
    SELECT id, file FROM "RunStage" WHERE "runId" = ${run.row.id} AND file IS NOT NULL`;
  const request = {
    ...(await run.snapshot()),
    ...(await earlierWork(run, stage, passed)),
    stage: await definitionOf(run, stage),
    settings: run.options.settings,
    item: items?.[0]?.text,
    sources: await sourcesOfRun(run.row),
  };
  return {
    count: items?.length ?? null,
    items: items?.slice(0, MAX_ITEMS) ?? [],
    limit: itemLimitOf(run.options),
    estimate: await estimateItems(request, items?.length ?? 1, stage.model),
  };
}

export async function startItems({ actor }: Context, input: ArgsOf<typeof contracts.startItems>) {
  await changeRun(input.run, async (run) => {
    const stage = run.stage(input.stage);
    if (stage.waitingFor !== "limit")
      throw new AppError("conflict", `${stageTitle(stage.id)} is not held up by the number of its items.`);
    const items = ((await listItems(run, stage)) ?? []).slice(0, input.count);
    await addItems(run, stage, items);
    const summary = `started ${plural(items.length, "item")} of ${titleOf(run.row, stage)}`;
    await announce(run, actor, "run.budget_changed", summary, { stage });
  });
  return getRun(input.run);
}

/** The item's attempts stay on record, and a retry brings it back. */
export async function dropItem({ actor }: Context, input: ArgsOf<typeof contracts.dropItem>) {
  await changeRun(input.run, async (run) => {
    const item = requireStageAsSeen(run.row.stages, input.stage, input.attempt);
    const title = stageTitle(item.id);
    if (!item.item) throw new AppError("invalid", `${title} is a whole stage. Only an item can be dropped.`);
    if (item.status === "skipped") return;
    if (input.attempt && input.attempt !== item.attempt)
      throw new AppError("conflict", `${title} has a newer attempt than the one that you saw.`);
    reopenHolder(run, item, actor);
    await cancelOpenAttempt(run, item);
    run.setStatus(item, "skipped", { message: `${actor.name} dropped it.` });
    await announce(run, actor, "gate.edited", `dropped ${titleOf(run.row, item)}`, { stage: item });
  });
  return getRun(input.run);
}
