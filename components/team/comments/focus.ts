import { useLayoutEffect, type RefObject } from "react";

/** The id of the pane that holds a stage's output. It has the focus while a gate's buttons come and go. */
export const OUTPUT_ID = "stage-output";

export const focusOutput = () => document.getElementById(OUTPUT_ID)?.focus({ preventScroll: true });

let awaited: string | undefined;

/** Focuses the element with this id, or does so when it appears with `takeAwaitedFocus` as its ref. */
export function focusById(id: string) {
  awaited = id;
  takeAwaitedFocus(document.getElementById(id));
}

export function takeAwaitedFocus(element: HTMLElement | null) {
  if (!element || element.id !== awaited) return;
  awaited = undefined;
  element.focus();
}

const justRemoved = new Set<string>();

/**
 * Keeps the focus when React replaces an element with another of the same name, as it does whenever a stage moves
 * on. With `within`, the focus may have been anywhere in the ancestor which that selector names.
 */
export function useLastingFocus(ref: RefObject<HTMLElement | null>, name: string, within = "*") {
  useLayoutEffect(() => {
    const element = ref.current;
    if (justRemoved.has(name) && document.activeElement === document.body) {
      element?.focus({ preventScroll: true });
      if (element instanceof HTMLTextAreaElement) element.selectionStart = element.value.length;
    }
    return () => {
      if (!element?.closest(within)?.contains(document.activeElement)) return;
      justRemoved.add(name);
      queueMicrotask(() => justRemoved.delete(name));
    };
  }, [ref, name, within]);
}
