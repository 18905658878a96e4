import { MessageSquarePlus } from "lucide-react";
import { useEffect, useState, type RefObject } from "react";
import { Button } from "@/components/ui/button";
import { Kbd } from "@/components/ui/kbd";
import { useShortcut } from "@/components/ui/use-shortcut";
import { NOT_TEXT } from "./page-text";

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
function useBlockKeys(root: RefObject<HTMLElement | null>) {
  useShortcut("p", "Select the next paragraph", () => selectBlock(root.current, 1), { palette: false });
  useShortcut("shift+p", "Select the previous paragraph", () => selectBlock(root.current, -1), {
    palette: false,
  });
}
