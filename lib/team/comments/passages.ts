import type { Thread } from "@/lib/core/db/generated/client";
import { AppError } from "@/lib/core/errors";
import { formatNumber } from "@/lib/core/text";
import { followerBetween } from "./anchors/follow-passage";
import { findQuote, quoteAt, type Quote, type Span } from "./anchors/quote";
import { MAX_PAGE_CHARACTERS, markdownSpanOf, visibleIn, type Page } from "./anchors/read-page";
import { editableMarkdown } from "./anchors/replace-passage";
import { pageOf } from "./recent-pages";
import { textAt, type Subject } from "./subjects";

/** Finds a reader's selection in the text that they were reading. */
export async function anchorQuote({ key, text }: Subject, revision: number | undefined, quote: Quote) {
  if (!text) throw new AppError("invalid", "quote: a comment on a hypothesis is about all of it.");
  const markdown = await textAt(key, revision ?? text.latest);
  if (markdown === null)
    throw new AppError("conflict", "That text is not finished, so it cannot be quoted yet.");
  const page = pageOf(markdown);
  if (!page)
    throw new AppError(
      "too_large",
      `Passages can be quoted in texts of up to ${formatNumber(MAX_PAGE_CHARACTERS)} characters whose markup is not too tangled. Comment on the whole instead.`,
    );
  const found = findQuote(page.squeezed, quote);
  if (!found)
    throw new AppError(
      "invalid",
      "That passage is not in this revision. Select it again, or a shorter part of it.",
    );
  const span = markdownSpanOf(page, found);
  return { ...span, quote: quote.text.trim(), source: editableMarkdown(page, span) };
}

/** Makes a function that finds a thread's passage on this page, or null if it is gone. Each text is read once. */
export function passageFinder(page: Page) {
  const followers = new Map<string, (span: Span) => Span | null>();

  async function followerFrom(thread: Thread, revision: number) {
    const markdown = await textAt(thread, revision);
    if (markdown === page.markdown) return (span: Span) => span;
    const origin = markdown === null ? null : pageOf(markdown);
    return origin ? followerBetween(origin, page) : () => null;
  }

  return async (thread: Thread): Promise<Span | null> => {
    const { runId, revision, start, end } = thread;
    if (revision === null || start === null || end === null) return null;
    const origin = `${runId} ${revision}`;
    const follow = followers.get(origin) ?? (await followerFrom(thread, revision));
    followers.set(origin, follow);
    return follow({ start, end });
  };
}

/** What a browser needs to mark the passage and to put its thread beneath it. */
export const placeOf = (page: Page, span: Span) => ({
  line: page.markdown.slice(0, span.end).split(/\r\n?|\n/).length,
  quote: quoteAt(page.squeezed, visibleIn(page, span)),
});
