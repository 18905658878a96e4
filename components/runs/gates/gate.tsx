"use client";

import { Check, MessageSquare, Pencil, Undo2 } from "lucide-react";
import { useEffect, useRef, useState, type KeyboardEvent } from "react";
import { useAction, useOperation } from "@/components/core/hooks";
import { useCan } from "@/components/accounts/me";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { cn } from "@/components/ui/cn";
import { Tooltip } from "@/components/ui/tooltip";
import { chordOf, useShortcut } from "@/components/ui/use-shortcut";
import { setUrlParams } from "@/components/ui/use-url-state";
import { listThreads, type ThreadView } from "@/lib/team/comments/contracts";
import { getGate } from "@/lib/runs/gates/contracts";
import { decideGate } from "@/lib/runs/contracts";
import { openEditor } from "./edit-output";
import { focusOutput } from "@/components/team/comments/focus";
import { SENDING_DRAFTS, stayOn, useDecisionDraft, useEditDraft } from "./gate-drafts";
import type { GateProps } from "./gate-props";
import { GateStanding } from "./gate-standing";
import { GateSummary } from "./gate-summary";
import { MentionBox } from "@/components/team/comments/mention-box";
import { isAnswered, openAmong } from "@/components/team/comments/thread";
import { usePostDraft } from "@/components/team/comments/use-post-draft";

/** A chord, because a stray letter must never pass a gate. */
const APPROVE_KEYS = "mod+shift+enter";

const THUMB_SIZED = "max-sm:h-11 max-sm:grow max-sm:px-2";

export function Gate(props: GateProps) {
  const { run, stage, attempt } = props;
  const gate = useOperation(getGate, { run: run.id, stage: stage.id }).data;
  const subject = { project: run.project, run: run.id, stage: stage.id, revision: attempt.number };
  const threads = useOperation(listThreads, subject).data?.items ?? [];
  const canReview = useCan("reviewer");
  return (
    <div
      role="group"
      aria-label="Gate"
      className="flex flex-col gap-2"
      onInputCapture={() => stayOn(stage.id)}
    >
      {attempt.flags.map(({ message }) => (
        <Callout key={message} tone="warning" className="py-1.5">
          {message}
        </Callout>
      ))}
      <GateStanding run={run} stage={stage.id} gate={gate} />
      <GateSummary {...props} gate={gate} threads={threads} />
      {canReview && <Decision {...props} threads={threads} refused={Boolean(gate?.refusal)} />}
    </div>
  );
}

function Decision({ refused, threads, ...props }: GateProps & { refused: boolean; threads: ThreadView[] }) {
  const { run, stage, attempt } = props;
  const draft = useDecisionDraft(props);
  const [edit] = useEditDraft(props);
  const [asked, setAsked] = useState(false);
  const noteBox = useRef<HTMLDivElement>(null);
  const focusNote = () => noteBox.current?.querySelector("textarea")?.focus();
  const { isEmpty } = draft;
  const hasRequest = !isEmpty || openAmong(threads).length > 0 || threads.some(isAnswered);
  useEffect(() => {
    if (!isEmpty) stayOn(stage.id);
  }, [isEmpty, stage.id]);

  const comment = usePostDraft(props, draft);
  const decide = useAction(decideGate, {
    mutationKey: SENDING_DRAFTS,
    onSuccess({ stages }, sent) {
      draft.forget(sent);
      const passed = stages.some(({ id, status }) => id === stage.id && status === "done");
      setUrlParams({ stage: passed ? null : stage.id, attempt: null, thread: null });
    },
  });
  function send(decision: "approve" | "revise") {
    focusOutput();
    decide.mutate({ run: run.id, stage: stage.id, attempt: attempt.number, decision, ...draft.said });
  }
  function requestChanges() {
    if (hasRequest) return send("revise");
    setAsked(true);
    focusNote();
  }
  const sending = decide.isPending && decide.variables.decision;
  const canApprove = !refused && !sending;
  useShortcut(APPROVE_KEYS, "Approve this stage", () => send("approve"), { enabled: canApprove });
  // Shortcuts are silent in text fields, but the note goes with the decision.
  function approveFromNote(event: KeyboardEvent) {
    if (canApprove && chordOf(event.nativeEvent) === APPROVE_KEYS) send("approve");
  }

  return (
    <div className="flex flex-wrap items-center justify-end gap-2">
      {/* Empty, the note shares a line with the buttons, which leaves more of a short screen to the output. */}
      <div
        ref={noteBox}
        onKeyDown={approveFromNote}
        className={cn("min-w-0 grow", !isEmpty || asked ? "basis-full" : "basis-28 max-sm:basis-full")}
      >
        <MentionBox
          project={run.project}
          name={`note:${stage.id}`}
          label="Leave a note"
          value={draft.typed}
          onChange={draft.setNote}
        />
        {asked && !hasRequest && (
          <p role="alert" className="mt-1 text-xs text-warning">
            Say what should change: write it here, or select a passage and comment on it.
          </p>
        )}
      </div>
      <Button
        variant="ghost"
        id="edit-output"
        icon={Pencil}
        onClick={() => openEditor(stage.id)}
        className={cn("mr-auto px-2 max-sm:h-11", !isEmpty && "max-sm:hidden")}
      >
        <span className="max-sm:sr-only">{edit ? "Resume editing" : "Edit"}</span>
      </Button>
      {!isEmpty && (
        <Button
          icon={MessageSquare}
          title="Post what you wrote, without deciding"
          loading={comment.isPending}
          onClick={() => {
            focusNote();
            comment.post();
          }}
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
  );
}
