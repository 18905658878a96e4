"use client";

import { Check, MessageSquare, Undo2 } from "lucide-react";
import { useRef, useState, type KeyboardEvent } from "react";
import { useAction, useOperation } from "@/components/api/hooks";
import { useCan } from "@/components/people/me";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { cn } from "@/components/ui/cn";
import { Tooltip } from "@/components/ui/tooltip";
import { chordOf, useShortcut } from "@/components/ui/use-shortcut";
import { useStored } from "@/components/ui/use-stored";
import { setUrlParams } from "@/components/ui/use-url-state";
import { getGate, listThreads, startThread } from "@/lib/reviews/contracts";
import { decideGate } from "@/lib/runs/contracts";
import type { RunSummary } from "@/lib/runs/schemas";
import type { AttemptView, StageView } from "@/lib/runs/view";
import { plural } from "@/lib/text";
import { EditOutput } from "./edit-output";
import { GateQuestions, useAnswers } from "./gate-questions";
import { GateStanding } from "./gate-standing";
import { MentionBox } from "./mention-box";

export interface GateProps {
  run: RunSummary;
  stage: StageView;
  attempt: AttemptView;
}

/** A chord, because a stray letter must never pass a gate. */
const APPROVE_KEYS = "mod+shift+enter";

const THUMB_SIZED = "max-sm:h-11 max-sm:grow max-sm:px-2";

export function Gate(props: GateProps) {
  const { run, stage, attempt } = props;
  const gate = useOperation(getGate, { run: run.id, stage: stage.id }).data;
  const canReview = useCan("reviewer");
  return (
    <div role="group" aria-label="Gate" className="flex flex-col gap-2">
      {attempt.flags.map(({ message }) => (
        <Callout key={message} tone="warning" className="py-1.5">
          {message}
        </Callout>
      ))}
      <GateStanding run={run} stage={stage.id} gate={gate} />
      {canReview && <Decision {...props} refused={Boolean(gate?.refusal)} />}
    </div>
  );
}

function Decision({ refused, ...props }: GateProps & { refused: boolean }) {
  const { run, stage, attempt } = props;
  const target = { run: run.id, stage: stage.id };
  const subject = { project: run.project, ...target, revision: attempt.number };
  const [typed, setNote] = useStored(`gate:${run.id}:${stage.id}`);
  const answers = useAnswers(props);
  const [asked, setAsked] = useState(false);
  const noteBox = useRef<HTMLDivElement>(null);
  const note = typed?.trim() ?? "";

  const open =
    useOperation(listThreads, subject).data?.items.filter(({ resolvedBy }) => !resolvedBy).length ?? 0;

  const comment = useAction(startThread, {
    onSuccess({ id }) {
      setNote(null);
      setUrlParams({ thread: id });
    },
  });
  const decide = useAction(decideGate, {
    onSuccess({ stages }) {
      setNote(null);
      answers.clear();
      const passed = stages.some(({ id, status }) => id === stage.id && status === "done");
      setUrlParams({ stage: passed ? null : stage.id, attempt: null, thread: null });
    },
  });
  const send = (decision: "approve" | "revise") =>
    decide.mutate({ ...target, attempt: attempt.number, decision, note, answers: answers.given });
  function requestChanges() {
    if (note || open || answers.given.length) return send("revise");
    setAsked(true);
    noteBox.current?.querySelector("textarea")?.focus();
  }
  const sending = decide.isPending && decide.variables.decision;
  const canApprove = !refused && !sending;
  useShortcut(APPROVE_KEYS, "Approve this stage", () => send("approve"), { enabled: canApprove });
  // Shortcuts are silent in text fields, but the note goes with the decision.
  function approveFromNote(event: KeyboardEvent) {
    if (canApprove && chordOf(event.nativeEvent) === APPROVE_KEYS) send("approve");
  }

  return (
    <>
      <GateQuestions asker={stage.mindset} answers={answers} />
      <div className="flex flex-wrap items-center justify-end gap-2">
        {/* Empty, the note shares a line with the buttons, which leaves more of a short screen to the output. */}
        <div
          ref={noteBox}
          onKeyDown={approveFromNote}
          className={cn("min-w-0 grow", note || asked ? "basis-full" : "basis-28 max-sm:basis-full")}
        >
          <MentionBox project={run.project} label="Leave a note" value={typed ?? ""} onChange={setNote} />
          {asked && !note && !open && (
            <p role="alert" className="mt-1 text-xs text-warning">
              Say what should change: write it here, or select a passage and comment on it.
            </p>
          )}
        </div>
        <EditOutput {...props} className={cn("mr-auto px-2 max-sm:h-11", note && "max-sm:hidden")} />
        {note && (
          <Button
            icon={MessageSquare}
            loading={comment.isPending}
            onClick={() => comment.mutate({ ...subject, body: note })}
            className="max-sm:h-11"
          >
            <span className="max-sm:sr-only">Comment</span>
          </Button>
        )}
        <Button
          icon={Undo2}
          loading={sending === "revise"}
          disabled={Boolean(sending)}
          onClick={requestChanges}
          className={THUMB_SIZED}
        >
          Request changes
          {open > 0 && (
            <span
              title={`The agent gets ${plural(open, "open thread")}`}
              className="rounded-full bg-hover px-1.5 text-2xs text-muted tabular-nums max-sm:sr-only"
            >
              {open}
            </span>
          )}
        </Button>
        <Tooltip content="Pass this gate" shortcut={APPROVE_KEYS}>
          <Button
            variant="primary"
            icon={Check}
            loading={sending === "approve"}
            disabled={!canApprove}
            // The second half of a double click could land on the next stage's gate.
            onClick={({ detail }) => detail < 2 && send("approve")}
            className={THUMB_SIZED}
          >
            Approve
          </Button>
        </Tooltip>
      </div>
    </>
  );
}
