import { useRef } from "react";

function withAncestors(element: Element | null): HTMLElement[] {
  return element instanceof HTMLElement && element !== document.body
    ? [element, ...withAncestors(element.parentElement)]
    : [];
}

/** The element, or the one with its id that has replaced it. */
const onPage = (element: HTMLElement) =>
  element.isConnected ? element : document.getElementById(element.id);

/**
 * Gives focus back to whatever had it, which Radix does only for a dialog with a trigger. If the dialog deleted
 * its opener, focus goes to what was around that, so that the keyboard keeps its place on the page.
 */
export function useReturnFocus() {
  const places = useRef<HTMLElement[]>([]);
  return {
    onOpenAutoFocus: () => void (places.current = withAncestors(document.activeElement)),
    onCloseAutoFocus: () => {
      const place = places.current.map(onPage).find(Boolean);
      if (place && place.tabIndex < 0) place.tabIndex = -1;
      place?.focus({ preventScroll: place !== places.current[0] });
    },
  };
}
