"use client";

import { useMemo, useRef, useState, type MouseEvent, type ReactNode } from "react";
import { toast } from "sonner";
import { useOperation } from "@/components/api/hooks";
import { BeneathContext } from "@/components/markdown/context";
import { useCan } from "@/components/people/me";
import { useStored } from "@/components/ui/use-stored";
import { MAX_PAGE_CHARACTERS } from "@/lib/reviews/anchors/read-page";
import { listThreads, type ThreadView } from "@/lib/reviews/contracts";
import { MAX_PASSAGE_CHARACTERS } from "@/lib/runs/comment-fields";
import { formatNumber } from "@/lib/text";
import { Discussion } from "./discussion";
import { NOT_TEXT, readPageText } from "./page-text";
import { PassageComposer, type Passage } from "./passage-composer";
import { SelectionButton } from "./selection-button";
import { draftKeyOf, type Subject } from "./subject";
import { revealThread, Thread } from "./thread";
import { ThreadStepper } from "./thread-stepper";
import { useHighlights } from "./use-highlights";

const HIGHLIGHTS = `::highlight(commented) { background: color-mix(in srgb, var(--color-brand) 26%, transparent) }
::highlight(in-focus) { background: color-mix(in srgb, var(--color-brand) 45%, transparent) }`;

interface CommentableProps {
  subject: Subject & { revision: number };
  /** Its Markdown at that revision. */
  text: string;
  /** Leaves out the box for a comment on the whole, where a gate has one. */
  withoutBox?: boolean;
  /** That text, rendered. */
  children: ReactNode;
}

/** Lets people comment on any passage. Threads stand beneath their block, and those without one at the end. */
export function Commentable({ subject, text, withoutBox, children }: CommentableProps) {
  const root = useRef<HTMLDivElement>(null);
  const canComment = useCan("reviewer");
  const threads = useOperation(listThreads, subject).data?.items ?? [];
  const [stored, store] = useStored(`passage:${draftKeyOf(subject)}`);
  const passage = useMemo(() => (stored ? (JSON.parse(stored) as Passage) : undefined), [stored]);
  const [pointedAt, setPointedAt] = useState<string>();

  const open = threads.filter(({ resolvedBy }) => !resolvedBy);
  const quotesOf = (some: ThreadView[]) => some.flatMap(({ place }) => place?.quote ?? []);
  useHighlights(root, "commented", quotesOf(open));
  useHighlights(root, "in-focus", [
    ...quotesOf(threads.filter(({ id }) => id === pointedAt)),
    ...(passage ? [passage.quote] : []),
  ]);

  function beginComment(range: Range) {
    const selected = root.current && readPageText(root.current).passageOf(range);
    if (!selected) return;
    if (selected.quote.text.length > MAX_PASSAGE_CHARACTERS)
      return void toast.error(`Select at most ${formatNumber(MAX_PASSAGE_CHARACTERS)} characters.`);
    store(JSON.stringify({ ...selected, revision: subject.revision } satisfies Passage));
  }

  function revealClicked({ clientX: x, clientY: y, currentTarget, target }: MouseEvent<HTMLElement>) {
    if (!open.length || !getSelection()?.isCollapsed || (target as Element).closest(`a, ${NOT_TEXT}`)) return;
    const { rangeOf } = readPageText(currentTarget);
    const isHit = ({ left, right, top, bottom }: DOMRect) =>
      left <= x && x <= right && top <= y && y <= bottom;
    const clicked = open.find(
      ({ place }) => place && [...(rangeOf(place.quote)?.getClientRects() ?? [])].some(isHit),
    );
    if (clicked) revealThread(clicked.id);
  }

  const composer = passage && canComment && (
    <PassageComposer subject={subject} passage={passage} text={text} onClose={() => store(null)} />
  );
  // A comment that was begun on an earlier revision is still sent to that one, but its line has moved.
  const composerLine = passage?.revision === subject.revision ? passage.line : 0;

  function beneath(first: number, last: number) {
    const within = (line = 0) => first <= line && line <= last;
    const here = threads.filter(({ place }) => within(place?.line));
    if (!here.length && !within(composerLine)) return null;
    return (
      <div data-aside className="mb-3 flex flex-col gap-2 print:hidden font-sans whitespace-normal text-fg">
        {here.map((thread) => (
          <Thread
            key={thread.id}
            subject={subject}
            thread={thread}
            onPoint={(on) => setPointedAt(on ? thread.id : undefined)}
          />
        ))}
        {within(composerLine) && composer}
      </div>
    );
  }

  return (
    <div className="flex min-w-0 flex-col gap-4">
      <style href="highlights" precedence="default">
        {HIGHLIGHTS}
      </style>
      {open.length > 0 && <ThreadStepper open={open} />}
      <div ref={root} className="relative" onClick={revealClicked}>
        <BeneathContext value={beneath}>{children}</BeneathContext>
        {canComment && text.length <= MAX_PAGE_CHARACTERS && (
          <SelectionButton root={root} onComment={beginComment} />
        )}
      </div>
      {!composerLine && composer}
      <Discussion
        subject={subject}
        only={({ place }) => !place}
        withoutBox={withoutBox}
        hint="Comment on the whole, or select a passage above"
      />
    </div>
  );
}
