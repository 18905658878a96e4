import { AppError } from "@/lib/core/errors";
import { splitItems } from "@/lib/swarms/compose/joined-items";
import { itemLabel } from "@/lib/swarms/read-items";
import { mayGainSources, stageTitle } from "@/lib/swarms/stages";
import { itemLimitOf, itemsGiven } from "../machine/list-items";
import { planStages, type Plan } from "./plan-stages";

const refuse = (message: string) => new AppError("invalid", message);

const carriedFile = ({ snapshot }: Plan, id: string) => snapshot.carried.find(({ stage }) => stage === id);

/** Items that are known at the start are checked there, before anything has been paid for. */
export function assertHasItems(plan: Plan): void {
  const { snapshot, options } = plan;
  for (const { id, flow } of planStages(plan)) {
    if (typeof flow.each !== "string" || carriedFile(plan, id)) continue;
    const count = itemsGiven(flow.each, snapshot, options)?.length;
    if (count === undefined) continue;
    const runs = `${flow.each}: ${stageTitle(id)} runs an agent for each of them`;
    if (!count && !(flow.each === "sources" && mayGainSources(snapshot.swarm, id)))
      throw refuse(`${runs}, and there are none.`);
    if (count > itemLimitOf(options))
      throw refuse(
        `${runs}, and ${count} are more than the limit of ${itemLimitOf(options)}. Raise limits.items.`,
      );
  }
}

/** Refuses typed items that no agent would get. */
export function assertUsesItems(plan: Plan): void {
  const { items = [] } = plan.options;
  const { name, stages } = plan.snapshot.swarm;
  if (items.length && !stages.some(({ each }) => each === "items"))
    throw refuse(`items: no stage of ${name} has each: items, so they would be lost.`);
  for (const { id, flow } of planStages(plan)) {
    const file = flow.each === "items" && carriedFile(plan, id);
    if (!file) continue;
    const done = new Set(splitItems(file.text).map(({ label }) => label));
    const lost = items.map(itemLabel).find((label) => !done.has(label));
    if (lost)
      throw refuse(
        `items: the iteration has the file of ${stageTitle(id)} already, so no agent would look into “${lost}”. Leave that item out, or delete the file.`,
      );
  }
}
