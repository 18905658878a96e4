"use client";

import { Avatar } from "@/components/ui/avatar";
import { RelativeTime } from "@/components/ui/relative-time";
import type { OutputOf } from "@/lib/core/api/contract";
import type { getGate } from "@/lib/runs/gates/contracts";
import { CommentBody } from "@/components/team/comments/comment";
import type { GateProps } from "./gate-props";
import { Quoted } from "@/components/team/comments/thread";

export const NOTES_ID = "gate-notes";

type Approvals = OutputOf<typeof getGate>["approvals"];

/** The run's log has only the decisions that moved the gate, and not the approvals before the last. */
export function notesAt({ stage, attempt }: GateProps, approvals: Approvals = []) {
  const partial = approvals
    .filter(
      ({ name, attempt, note }) =>
        !stage.decisions.some(
          (one) =>
            one.decision === "approve" && one.by === name && one.attempt === attempt && one.note === note,
        ),
    )
    .map(({ name, createdAt, ...said }) => ({ ...said, by: name, at: createdAt, decision: "approve" }));
  return [...partial, ...stage.decisions]
    .filter((one) => one.attempt <= attempt.number && (one.note || one.answers.length))
    .sort((a, b) => a.at.localeCompare(b.at));
}

/** The notes and answers that people have given with their decisions on this output and on earlier ones. */
export function GateNotes({ approvals, ...props }: GateProps & { approvals?: Approvals }) {
  const { run, attempt: shown } = props;
  const notes = notesAt(props, approvals);
  if (!notes.length) return null;
  return (
    <ul
      id={NOTES_ID}
      tabIndex={-1}
      aria-label="Said at this gate"
      className="flex scroll-mt-32 flex-col gap-3 rounded-lg border bg-subtle p-2.5"
    >
      {notes.map(({ by, decision, attempt, at, note, answers }) => (
        <li key={`${by} ${at}`} className="grid grid-cols-[auto_minmax(0,1fr)] gap-x-2 gap-y-1">
          <Avatar name={by ?? ""} />
          <p>
            <span className="font-semibold">{by}</span>{" "}
            {decision === "approve" ? "approved" : "asked for changes to"}{" "}
            {attempt === shown.number ? "this" : `attempt ${attempt}`}{" "}
            <RelativeTime time={at} className="text-xs text-faint" />
          </p>
          <div className="col-start-2 flex flex-col gap-1">
            {note && <CommentBody project={run.project} text={note} />}
            {answers.map(({ question, answer }) => (
              <div key={question} className="flex flex-col gap-1">
                <Quoted text={question} />
                <CommentBody project={run.project} text={answer} />
              </div>
            ))}
          </div>
        </li>
      ))}
    </ul>
  );
}
