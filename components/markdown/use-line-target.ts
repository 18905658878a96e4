"use client";

import { useEffect, useRef } from "react";
import { ID_PREFIX } from "./to-tree";

/** The innermost block that holds the line; for a blank line, the next block. */
function blockAt(root: HTMLElement, line: number) {
  const blocks = [...root.querySelectorAll<HTMLElement>("[data-line]")];
  return (
    blocks.findLast(({ dataset }) => Number(dataset.line) <= line && line <= Number(dataset.endLine)) ??
    blocks.find(({ dataset }) => Number(dataset.line) > line)
  );
}

/** Scrolls to a Markdown line and marks it, or else to the heading that the address names. */
export function useLineTarget(line: number | null | undefined, path: string | undefined) {
  const root = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (!root.current) return;
    if (!line) {
      const name = new URLSearchParams(`id=${location.hash.slice(1)}`).get("id")?.replace(ID_PREFIX, "");
      if (path && name) root.current.querySelector(`#${CSS.escape(ID_PREFIX + name)}`)?.scrollIntoView();
      return;
    }
    const block = blockAt(root.current, line);
    for (const fold of root.current.querySelectorAll("details")) fold.open ||= fold.contains(block ?? null);
    block?.setAttribute("data-target", "");
    block?.scrollIntoView({ block: "center" });
    return () => block?.removeAttribute("data-target");
  }, [line, path]);
  return root;
}
