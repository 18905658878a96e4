import { useMemo } from "react";
import { api } from "@/components/core/hooks";
import { keepInView } from "@/components/ui/keep-in-view";
import { findQuote, type Quote } from "@/lib/team/comments/anchors/quote";
import { tryReadPage, markdownSpanOf } from "@/lib/team/comments/anchors/read-page";
import { editableMarkdown } from "@/lib/team/comments/anchors/replace-passage";
import { startThread } from "@/lib/team/comments/contracts";
import { Composer, type Words } from "./composer";
import type { Subject } from "./subject";
import { Quoted } from "./thread";

/** A selection on which a comment is being written. */
export interface Passage {
  quote: Quote;
  /** The revision that the passage is quoted from: an earlier one for a line that a diff shows as removed. */
  revision: number;
  /** The comment stands beneath this line, for as long as the page shows this revision. */
  place: { line: number; revision: number };
}

export type PassageDraft = Passage & Words;

interface PassageComposerProps {
  subject: Subject;
  draft: Passage & Partial<Words>;
  /** The subject's Markdown. */
  text: string;
  onChange: (words: Words | undefined) => void;
  onHold?: (words: Words) => void;
  onClose: (thread?: { id: string }) => void;
}

export function PassageComposer({ subject, draft, text, ...handlers }: PassageComposerProps) {
  const { quote, revision } = draft;
  const page = useMemo(() => tryReadPage(text), [text]);
  const span = page && revision === subject.revision && findQuote(page.squeezed, quote);
  return (
    <div
      ref={keepInView}
      data-composing
      role="group"
      aria-label="New thread"
      className="flex scroll-mb-4 flex-col gap-2 rounded-lg border border-line-strong bg-subtle p-2.5 text-sm"
    >
      <Quoted text={quote.text} />
      <Composer
        key={quote.text}
        project={subject.project}
        name="passage"
        words={{ text: "", ...draft }}
        placeholder="Comment on this passage"
        submitLabel="Add comment"
        markdown={span ? editableMarkdown(page, markdownSpanOf(page, span)) : null}
        onSubmit={(said) => api.call(startThread, { ...subject, revision, quote, ...said })}
        {...handlers}
      />
    </div>
  );
}
