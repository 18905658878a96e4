import { db } from "@/lib/core/db/client";
import { splitItems } from "@/lib/swarms/compose/joined-items";
import { hypothesisItem } from "@/lib/swarms/compose/sample";
import { itemLabel, itemsListed } from "@/lib/swarms/read-items";
import type { Each } from "@/lib/swarms/schema";
import { DEFAULT_ITEM_LIMIT } from "@/lib/swarms/settings";
import { latestInstances } from "../instances";
import type { Stage } from "../run-row";
import type { RunOptions, Snapshot } from "../snapshot";
import type { RunState } from "./locked-run";

export interface Item {
  /** A hypothesis's id, or else the item's place in its list. */
  key: string;
  label: string;
  text: string;
}

const numbered = (texts: string[]): Item[] =>
  texts.map((text, index) => ({ key: String(index + 1), label: itemLabel(text), text }));

export const itemLimitOf = ({ settings }: RunOptions) => settings.limits.items ?? DEFAULT_ITEM_LIMIT;

/** The items that are known when a run starts. Undefined for those that an earlier stage will list. */
export function itemsGiven(each: Each, { material }: Snapshot, options: RunOptions): Item[] | undefined {
  if (options.sample?.item) return numbered([options.sample.item]);
  if (typeof each === "object") return undefined;
  if (each !== "hypotheses") return numbered(options.items ?? []);
  return material.hypotheses.map((hypothesis) => {
    const text = hypothesisItem(hypothesis);
    return { key: hypothesis.id, label: itemLabel(text), text };
  });
}

/** A stage's items, also while their list waits at its gate. Undefined until that list is written. */
export async function listItems(run: RunState, { flow: { each } }: Stage): Promise<Item[] | undefined> {
  const snapshot = await run.snapshot();
  if (typeof each !== "object" || run.options.sample?.item)
    return each && itemsGiven(each, snapshot, run.options);
  const lister = latestInstances(run.row.stages).get(each.stage);
  const written = lister
    ? await db().attempt.findFirst({
        where: { runId: run.row.id, stageId: lister.id, number: lister.attempt, status: "done" },
        select: { output: true },
      })
    : { output: snapshot.carried.find(({ stage }) => stage === each.stage)?.text ?? "" };
  if (!written) return undefined;
  // Each item's agent words its heading in its own way, so each reply is read by itself.
  const isJoined = snapshot.swarm.stages.some((stage) => stage.id === each.stage && stage.each);
  const replies = isJoined ? splitItems(written.output) : [];
  return numbered(
    (replies.length ? replies : [written]).flatMap(({ output }) => itemsListed(output, each.section)),
  );
}
