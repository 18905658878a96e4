"use client";

import {
  Clock,
  MessageCircleQuestion,
  MessageSquare,
  MessageSquareQuote,
  type LucideIcon,
} from "lucide-react";
import type { ReactNode } from "react";
import type { OutputOf } from "@/lib/core/api/contract";
import type { ThreadView } from "@/lib/team/comments/contracts";
import type { getGate } from "@/lib/runs/gates/contracts";
import { inWords } from "@/lib/tfw/markdown/write";
import { plural } from "@/lib/core/text";
import { focusById } from "@/components/team/comments/focus";
import { setUrlParams } from "@/components/ui/use-url-state";
import { partsOfId } from "@/lib/swarms/instance-id";
import { selectAmongItems } from "../selected-stage";
import type { GateProps } from "./gate-props";
import { useHeld } from "./gate-drafts";
import { NOTES_ID, notesAt } from "./gate-notes";
import { QUESTIONS_ID } from "./gate-questions";
import { usePeople } from "@/components/team/comments/mention-box";
import { isAnswered, openAmong } from "@/components/team/comments/thread";

interface GateSummaryProps extends GateProps {
  gate?: OutputOf<typeof getGate>;
  threads: ThreadView[];
}

/** Lists what to check before deciding and what is sent with the decision. Each line links into the output. */
export function GateSummary({ gate, threads, ...props }: GateSummaryProps) {
  const { questions } = props.attempt;
  const [held] = useHeld(props);
  const open = openAmong(threads);
  const speakers = [...new Set(notesAt(props, gate?.approvals).flatMap(({ by }) => by ?? []))];
  const awaited = usePeople(props.run.project).filter(({ id }) =>
    threads.some((thread) => thread.assigneeId === id && !thread.resolvedBy && !isAnswered(thread)),
  );
  const [discussed] = gate?.discussedItems ?? [];
  function show(target = "") {
    // A diff between rounds and a grid of items hold no threads.
    setUrlParams({ diff: null, joined: props.stage.flow?.each ? "1" : null });
    focusById(target);
  }
  return (
    <div className="flex flex-wrap gap-x-4 gap-y-0.5 pl-0.5 empty:hidden">
      {questions.length > 0 && (
        <Line icon={MessageCircleQuestion} onClick={() => show(QUESTIONS_ID)}>
          {plural(questions.length, "question")} from the agent
          {awaited.length > 0 && `, waiting for ${inWords(awaited.map(({ name }) => name))}`}
        </Line>
      )}
      {speakers.length > 0 && (
        <Line icon={MessageSquareQuote} onClick={() => show(NOTES_ID)}>
          What {inWords(speakers)} said
        </Line>
      )}
      {open[0] && (
        <Line icon={MessageSquare} onClick={() => show(open[0]?.id)}>
          {plural(open.length, "open thread")} will go on with the file to later agents
        </Line>
      )}
      {gate && discussed && (
        <Line icon={MessageSquare} onClick={() => selectAmongItems(discussed, { push: true })}>
          Open threads on {gate.discussedItems.length > 1 ? "items" : "item"}{" "}
          {inWords(gate.discussedItems.map((id) => `${partsOfId(id).item}`))} will go on with the file
        </Line>
      )}
      {held[0] && (
        <Line icon={Clock} onClick={() => show(held[0]?.id)}>
          {plural(held.length, "held comment")} will go with{" "}
          {props.stage.item ? "a request for changes" : "your decision"}
        </Line>
      )}
    </div>
  );
}

function Line({
  icon: Icon,
  onClick,
  children,
}: {
  icon: LucideIcon;
  onClick: () => void;
  children: ReactNode;
}) {
  return (
    <button
      type="button"
      onClick={onClick}
      className="flex min-h-6 items-center gap-1.5 text-left text-xs text-muted hover:text-fg hover:underline"
    >
      <Icon className="size-3.5 shrink-0" />
      <span>{children}</span>
    </button>
  );
}
