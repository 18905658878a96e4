"use client";

import { useEffect, useRef, useState } from "react";

const NEAR_PIXELS = 48;

/** On a narrow screen a pane has its full length, and the page scrolls in its place. */
function scrollerOf(pane: HTMLElement | null) {
  if (!pane?.offsetParent) return null;
  return getComputedStyle(pane).overflowY === "visible" ? pane.closest("main") : pane;
}

/** Keeps a pane at its end while its content grows, unless the reader has scrolled away from there. */
export function useFollowEnd(growing: boolean) {
  const pane = useRef<HTMLDivElement>(null);
  const [following, setFollowing] = useState(true);

  useEffect(() => {
    const content = pane.current?.firstElementChild;
    if (!content || !growing) return;
    let top = scrollerOf(pane.current)?.scrollTop ?? 0;
    function onScroll({ target }: Event) {
      const scroller = scrollerOf(pane.current);
      if (!scroller || target !== scroller) return;
      if (scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < NEAR_PIXELS)
        setFollowing(true);
      else if (scroller.scrollTop < top) setFollowing(false);
      top = scroller.scrollTop;
    }
    const observer = new ResizeObserver(() => {
      const scroller = scrollerOf(pane.current);
      scroller?.scrollTo({ top: scroller.scrollHeight });
    });
    if (following) observer.observe(content);
    document.addEventListener("scroll", onScroll, true);
    return () => {
      observer.disconnect();
      document.removeEventListener("scroll", onScroll, true);
    };
  }, [growing, following]);

  // A reader who followed the output as it streamed is taken back to its top once it is complete.
  const wasFollowing = useRef(false);
  useEffect(() => {
    if (wasFollowing.current && !growing) scrollerOf(pane.current)?.scrollTo({ top: 0 });
    wasFollowing.current = growing && following;
  }, [growing, following]);

  return { pane, behind: growing && !following, catchUp: () => setFollowing(true) };
}
