"use client";

import { MessageSquarePlus } from "lucide-react";
import { useEffect, useState, type RefObject } from "react";
import { Button } from "@/components/ui/button";
import { Kbd } from "@/components/ui/kbd";
import { useShortcut } from "@/components/ui/use-shortcut";
import { NOT_TEXT } from "./page-text";
import { useBlockKeys } from "./use-block-keys";

const BUTTON_WIDTH = 200;

function selectionIn(root: HTMLElement) {
  const selection = getSelection();
  if (!selection?.rangeCount || selection.isCollapsed || !root.contains(selection.anchorNode))
    return undefined;
  const anchor =
    selection.anchorNode instanceof Element ? selection.anchorNode : selection.anchorNode?.parentElement;
  if (anchor?.closest(NOT_TEXT) || !selection.toString().trim()) return undefined;
  const range = selection.getRangeAt(0).cloneRange();
  const end = [...range.getClientRects()].findLast(({ width }) => width > 0);
  const frame = root.getBoundingClientRect();
  const left =
    end && Math.max(0, Math.min(end.right - frame.left - BUTTON_WIDTH / 2, frame.width - BUTTON_WIDTH));
  return end && { range, left, top: Math.min(end.bottom, frame.bottom) - frame.top };
}

/** Appears under whatever is selected in `root`, clear of a phone's own menu and handles. */
export function SelectionButton({
  root,
  onComment,
}: {
  root: RefObject<HTMLElement | null>;
  onComment: (range: Range) => void;
}) {
  const [selected, setSelected] = useState<ReturnType<typeof selectionIn>>();
  useEffect(() => {
    const update = () => setSelected(root.current ? selectionIn(root.current) : undefined);
    document.addEventListener("selectionchange", update);
    return () => document.removeEventListener("selectionchange", update);
  }, [root]);

  function comment() {
    // A quick key can come before the browser has announced the selection.
    const current = root.current && selectionIn(root.current);
    if (current) onComment(current.range);
    getSelection()?.removeAllRanges();
  }
  useBlockKeys(root);
  useShortcut("c", "Comment on the selection", comment, { enabled: selected !== undefined });

  if (!selected) return null;
  return (
    <Button
      data-aside
      size="sm"
      icon={MessageSquarePlus}
      onPointerDown={(event) => event.preventDefault()}
      onClick={comment}
      className="absolute z-10 mt-1.5 shadow-pop pointer-coarse:mt-7 pointer-coarse:h-9"
      style={{ top: selected.top, left: selected.left }}
    >
      Comment on selection{" "}
      <span aria-hidden className="flex pointer-coarse:hidden">
        <Kbd keys="c" />
      </span>
    </Button>
  );
}
