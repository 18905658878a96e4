import { useState } from "react";
import { useDraft } from "@/components/core/drafts/use-draft";
import { useOperation } from "@/components/core/hooks";
import { oneLine } from "@/lib/core/text";
import { previewItems } from "@/lib/runs/contracts";
import type { RunSummary } from "@/lib/runs/schemas";
import type { Plan } from "../plan-props";

/** The items typed for a run that is not started yet: a draft, kept for each task, or else those of the run to repeat. */
export function useTypedItems(project: string, task: string, plan?: Plan, again?: RunSummary) {
  const [draft, setDraft] = useDraft(`run-items:${project}:${task}`, `Items for a run on ${task}`);
  const [isTouched, setTouched] = useState(false);
  const stage = plan?.stages.find(({ flow, carried }) => flow?.each === "items" && !carried)?.id ?? "";
  const earlier = useOperation(
    previewItems,
    { run: again?.id ?? "", stage },
    { enabled: Boolean(again?.stages.some(({ id, items }) => id === stage && items)) },
  ).data?.items.map(({ text }) => oneLine(text));
  const text = draft ?? (isTouched ? "" : (earlier?.join("\n") ?? ""));
  return {
    text,
    /** Undefined for a swarm that takes none. */
    list: stage ? text.split("\n").flatMap((line) => line.trim() || []) : undefined,
    type(next: string) {
      setTouched(true);
      setDraft(next);
    },
    forget: () => setDraft(undefined),
  };
}
