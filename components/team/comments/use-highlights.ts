import { useEffect, type RefObject } from "react";
import type { Quote } from "@/lib/team/comments/anchors/quote";
import { NOT_TEXT, type TextReader } from "./page-text";

const isInText = ({ target }: MutationRecord) =>
  !(target instanceof Element ? target : target.parentElement)?.closest(NOT_TEXT);

/** Paints passages with the `::highlight` of this name, which leaves the elements that React owns alone. */
export function useHighlights(
  root: RefObject<HTMLElement | null>,
  read: TextReader,
  name: string,
  quotes: Quote[],
) {
  const wanted = JSON.stringify(quotes);
  useEffect(() => {
    const element = root.current;
    const quotes = JSON.parse(wanted) as Quote[];
    if (!element || !quotes.length || !("highlights" in CSS)) return;
    const paint = () => {
      const { rangeOf } = read(element);
      CSS.highlights.set(name, new Highlight(...quotes.flatMap((quote) => rangeOf(quote) ?? [])));
    };
    paint();
    const observer = new MutationObserver((changes) => changes.some(isInText) && paint());
    observer.observe(element, { childList: true, characterData: true, subtree: true });
    return () => {
      observer.disconnect();
      CSS.highlights.delete(name);
    };
  }, [root, read, name, wanted]);
}
