"use client";

import { useDraft, useDraftedSubjects } from "@/components/core/drafts/use-draft";
import { setUrlParams } from "@/components/ui/use-url-state";
import type { HeldComment } from "@/lib/runs/comment-fields";
import type { Answer } from "@/lib/runs/events";
import type { RunSummary } from "@/lib/runs/schemas";
import type { StageView } from "@/lib/runs/view";
import { paragraphs, quoted } from "@/lib/tfw/markdown/write";
import { stageTitle } from "@/lib/swarms/stages";
import type { PassageDraft } from "@/components/team/comments/passage-composer";

export interface AtStage {
  run: RunSummary;
  stage: StageView;
}

/** A comment on a passage that waits for its author's decision. */
export type Held = PassageDraft & { id: string };

/** The drafted text that went out with a request. */
interface Sent {
  note?: string;
  answers?: Answer[];
  comments?: unknown[];
}

/** Changes made under this key are sending a gate's drafts, which are therefore not left over. */
export const SENDING_DRAFTS = ["sending a gate's drafts"];

/** Keeps the page on a stage. Left to itself it follows the run, and would leave behind what is being typed. */
export function stayOn(stage: string) {
  if (new URLSearchParams(location.search).get("stage") !== stage) setUrlParams({ stage });
}

/** What can be drafted at a stage, and how the list of drafts names each. */
const LABELS = {
  "gate-note": "Note on",
  "gate-answers": "Answers to",
  "gate-held": "Held comments on",
  "gate-edit": "Edit of",
};

const subjectOf = ({ run, stage }: AtStage, kind: string) => `${kind}:${run.id}:${stage.id}`;

const useStageDraft = <Value extends string | object>(at: AtStage, kind: keyof typeof LABELS) =>
  useDraft<Value>(subjectOf(at, kind), `${LABELS[kind]} ${stageTitle(at.stage.id)} in ${at.run.task}`);

/** Those of the stages at which the reader has written something and not sent it. */
export function useStagesWithDrafts(run: RunSummary, stages: StageView[]) {
  const drafted = useDraftedSubjects();
  const kinds = Object.keys(LABELS);
  return stages.filter((stage) => kinds.some((kind) => drafted.has(subjectOf({ run, stage }, kind))));
}

/** `base` is the attempt whose output was edited. */
export const useEditDraft = (at: AtStage) => useStageDraft<{ text: string; base: number }>(at, "gate-edit");

export function useHeld(at: AtStage) {
  const [draft, setDraft] = useStageDraft<{ text: string; held: Held[] }>(at, "gate-held");
  const setHeld = (held: Held[]) =>
    setDraft(held.length ? { text: paragraphs(...held.map(({ text }) => text)), held } : undefined);
  return [draft?.held ?? [], setHeld] as const;
}

export function useAnswers(at: AtStage) {
  const [draft, setDraft] = useStageDraft<{ text: string; answers: Answer[] }>(at, "gate-answers");
  function setAnswers(all: Answer[]) {
    const answers = all.filter(({ answer }) => answer);
    setDraft(
      answers.length ? { text: paragraphs(...answers.map(({ answer }) => answer)), answers } : undefined,
    );
  }
  return [draft?.answers ?? [], setAnswers] as const;
}

const commentOf = ({ revision, quote, text, suggestion }: Held) => ({
  revision,
  quote,
  body: text,
  suggestion,
});

const isAmong = (sent: unknown[] = [], one: unknown) =>
  sent.some((other) => JSON.stringify(other) === JSON.stringify(one));

/** All that goes with a person's decision at a gate: the note, the answers and the held comments. */
export function useDecisionDraft(at: AtStage) {
  const [typed = "", setNote] = useStageDraft<string>(at, "gate-note");
  const [typedAnswers, setAnswers] = useAnswers(at);
  const [held, setHeld] = useHeld(at);
  const said = {
    note: typed.trim(),
    answers: typedAnswers.filter(({ answer }) => answer.trim()),
    comments: held.filter(({ text, suggestion }) => text.trim() || suggestion !== undefined).map(commentOf),
  };
  return {
    typed,
    setNote,
    said,
    isEmpty: !said.note && !said.answers.length && !said.comments.length,
    /** The drafts as plain comments, to post without a decision. */
    asComments: [
      ...said.comments,
      ...said.answers.map(({ question, answer }) => ({ body: paragraphs(quoted(question), answer) })),
      ...(said.note ? [{ body: said.note }] : []),
    ] satisfies HeldComment[],
    /** Drops what was sent, and keeps whatever has been typed since. */
    forget(sent: Sent) {
      if (sent.note === said.note) setNote(undefined);
      setAnswers(said.answers.filter((answer) => !isAmong(sent.answers, answer)));
      const isUnsent = (one: Held) =>
        isAmong(said.comments, commentOf(one)) && !isAmong(sent.comments, commentOf(one));
      setHeld(held.filter(isUnsent));
    },
  };
}
export type DecisionDraft = ReturnType<typeof useDecisionDraft>;
