import { useState } from "react";
import { useAction } from "@/components/core/hooks";
import { useProject } from "@/components/projects/use-project";
import {
  settleUnclear,
  undoSettlement,
  type Answer,
  type UnclearItem,
} from "@/lib/research/hypotheses/unclear/contracts";
import { keyOf } from "./answers";

export interface Settlement {
  item: UnclearItem;
  answer: Answer;
  /** The revisions that the answer wrote, once the server has replied. Undefined if it was refused. */
  revisions: Promise<string[] | undefined>;
}

/** Works through a list of unclear items. An answer takes effect at once, and its item returns if it is refused. */
export function useSettling(listed: UnclearItem[], start: string) {
  const { slug: project } = useProject();
  const settle = useAction(settleUnclear);
  const undo = useAction(undoSettlement);
  const [settled, setSettled] = useState<Settlement[]>([]);
  const items = listed.filter(({ version }) => !settled.some(({ item }) => item.version === version));

  // The choice is kept by key. If someone else settles it, nothing is chosen, so no key press lands on an unread item.
  const [chosen, setChosen] = useState(() => {
    const first = listed.find(({ id }) => id === start) ?? listed[0];
    return first && keyOf(first);
  });
  const current = items.find((item) => keyOf(item) === chosen);
  const choose = (item: UnclearItem | undefined) => item && setChosen(keyOf(item));
  const step = (by: number) => (current ? items[items.indexOf(current) + by] : items[0]);

  const inputOf = ({ task, kind, iteration, id }: UnclearItem) => ({
    project,
    task: task.key,
    kind,
    iteration,
    id,
  });
  const forget = (settlement: Settlement) => setSettled((all) => all.filter((other) => other !== settlement));

  return {
    items,
    current,
    /** The latest first. */
    settled,
    choose,
    move: (by: number) => choose(step(by)),
    answer(answer: Answer, proposedBy?: string) {
      if (!current) return;
      const revisions = settle
        .mutateAsync({ ...inputOf(current), answer, basedOn: current.version, proposedBy })
        .then(
          (reply) => reply.revisions,
          () => void forget(settlement),
        );
      const settlement: Settlement = { item: current, answer, revisions };
      setSettled((all) => [settlement, ...all]);
      choose(step(1) ?? step(-1));
    },
    async undo(settlement: Settlement) {
      const revisions = await settlement.revisions;
      if (!revisions) return;
      // A refusal is toasted by useAction.
      const isUndone = await undo.mutateAsync({ ...inputOf(settlement.item), revisions }).catch(() => false);
      if (!isUndone) return;
      forget(settlement);
      choose(settlement.item);
    },
  };
}
