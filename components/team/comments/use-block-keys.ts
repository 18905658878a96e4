"use client";

import type { RefObject } from "react";
import { useShortcut } from "@/components/ui/use-shortcut";

const BLOCK = "[data-line]:not([data-aside] *)";

/** The paragraphs, headings, items and rows of a text, without those that only hold others. */
const blocksIn = (root: HTMLElement) =>
  [...root.querySelectorAll(BLOCK)].filter(
    (block) => block.textContent.trim() && !block.querySelector(BLOCK),
  );

function selectBlock(root: HTMLElement | null, step: number) {
  const selection = getSelection();
  if (!root || !selection) return;
  const blocks = blocksIn(root);
  const selected = blocks.findIndex(
    (block) => !selection.isCollapsed && block.contains(selection.anchorNode),
  );
  const top = Math.max(0, root.parentElement?.closest("[tabindex], main")?.getBoundingClientRect().top ?? 0);
  const next =
    selected < 0 ? blocks.find((block) => block.getBoundingClientRect().top >= top) : blocks[selected + step];
  if (!next) return;
  next.scrollIntoView({ block: "center" });
  selection.selectAllChildren(next);
}

/** Selects a text's blocks in turn, from the first in view, so that commenting on one takes no mouse. */
export function useBlockKeys(root: RefObject<HTMLElement | null>) {
  useShortcut("p", "Select the next paragraph", () => selectBlock(root.current, 1), { palette: false });
  useShortcut("shift+p", "Select the previous paragraph", () => selectBlock(root.current, -1), {
    palette: false,
  });
}
