import { db } from "@/lib/core/db/client";
import { AppError } from "@/lib/core/errors";
import { isSettled, latestInstances } from "@/lib/runs/instances";
import { requireStage, type Stage } from "@/lib/runs/run-row";
import { holderId, instanceId, partsOfId } from "@/lib/swarms/instance-id";
import { stageTitle } from "@/lib/swarms/stages";

/** Which instance a report says it is for. */
export interface Label {
  stage: string;
  /** The item's own words. They count for more than its number, since an editor's list may differ from the run's. */
  item: string | null;
}

interface Item {
  id: string;
  itemKey: string | null;
  itemText: string | null;
}

/** Refuses an id with a round or an item that its stage cannot have. Returns that stage's latest round. */
export function requireShape(stages: Stage[], id: string): Stage {
  const { stage, round, item } = partsOfId(id);
  const latest = requireStage(stages, stage);
  if (round && !latest.flow.loop)
    throw new AppError("invalid", `stage: ${stageTitle(stage)} is in no loop, so it has no rounds.`);
  if (item && !latest.flow.each) throw new AppError("invalid", `stage: ${stageTitle(stage)} has no items.`);
  return latest;
}

/** Why a report could be meant for several instances. It is never given to the likeliest. */
export function whyUnclear(stages: Stage[], label: Label): string | undefined {
  const { flow, round } = requireShape(stages, label.stage);
  const named = partsOfId(label.stage);
  const title = stageTitle(named.stage);
  if (flow.loop && !named.round)
    return `stage: ${title} is in a loop, so a report must name its round, such as "${instanceId({ ...named, round })}".`;
  if (!flow.each) return label.item === null ? undefined : `item: ${title} has no items.`;
  if (label.item !== null) return undefined;
  if (!named.item)
    return `stage: ${title} has items, and each is reported alone, such as "${instanceId({ ...named, item: 1 })}".`;
  if (isYetToBegin(stages, label.stage))
    return `item: The run has not numbered the items of ${title} yet, so a report must give its item's text.`;
}

/** Whether the run has not got to this instance, and still may. */
export function isYetToBegin(stages: Stage[], id: string): boolean {
  const holder = stages.find((stage) => stage.id === holderId(id));
  if (holder) return holder.waitingFor === "limit" || (holder.status === "queued" && !holder.attempt);
  const latest = latestInstances(stages);
  const lastInLoop = latest.get(latest.get(partsOfId(id).stage)?.flow.loop ?? "");
  return !!lastInLoop && !isSettled(lastInLoop) && lastInLoop.status !== "cancelled";
}

export const loadItems = (runId: string, holder: string): Promise<Item[]> =>
  db().runStage.findMany({
    where: { runId, id: { startsWith: `${holder}.` } },
    select: { id: true, itemKey: true, itemText: true },
    orderBy: { item: "asc" },
  });

/** Case, spacing and emphasis aside. A mark without its pair counts, or "A*" would be "A" and "C++" would be "C#". */
const wording = (text: string) =>
  text
    .replace(/\s+/g, "")
    .replace(/(\*\*|__|[*_`])(.+?)\1/g, "$2")
    .toLowerCase();

/** A hypothesis is known by its id too. Any other item's key is only its place in the list. */
export const isItem = ({ itemKey, itemText }: Omit<Item, "id">, words: string) =>
  wording(itemText ?? "") === wording(words) ||
  (!!itemKey && /\D/.test(itemKey) && wording(words).split(":", 1)[0] === wording(itemKey));

/** The item that has a report's words. Its number decides only between items that read the same. */
export function itemMeant(items: Item[], { stage, item }: Label): string | undefined {
  const fitting = items.filter((one) => item !== null && isItem(one, item));
  return (fitting.find(({ id }) => id === stage) ?? fitting[0])?.id;
}
