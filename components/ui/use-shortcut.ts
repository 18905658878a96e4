import { useEffect, useEffectEvent, useSyncExternalStore } from "react";

interface Shortcut {
  /** "c", "mod+k", "shift+arrowleft" or the sequence "g t". Null for a command that only the palette offers. */
  keys: string | null;
  label: string;
  /** Offered in the command palette as an action. */
  palette: boolean;
  /** The shortcut works on every page, and is listed after the page's own. */
  everywhere: boolean;
  /** A selector. If it is given, the keys work only while the focus is in such an element. */
  within?: string;
  /** False if holding the key down must not run it again. */
  repeats: boolean;
  run: () => void;
}

type ShortcutOptions = Partial<Pick<Shortcut, "palette" | "everywhere" | "within" | "repeats">> & {
  enabled?: boolean;
};

const NONE: Shortcut[] = [];
const SEQUENCE_MILLISECONDS = 1000;
const watchers = new Set<() => void>();
let shortcuts = NONE;
let previous = { chord: "", at: 0 };

export function chordOf(event: KeyboardEvent) {
  // On a layout without Latin letters, a key counts as the letter that it has on a US keyboard.
  const foreign = /^\p{L}$/u.test(event.key) && !/[a-z]/i.test(event.key) && event.code.startsWith("Key");
  const key = (foreign ? event.code.slice(3) : event.key).toLowerCase();
  // Shift is part of a symbol such as "?", and not a modifier of it.
  const shift = event.shiftKey && /^[a-z]/.test(key);
  return [(event.metaKey || event.ctrlKey) && "mod", event.altKey && "alt", shift && "shift", key]
    .filter(Boolean)
    .join("+");
}

/** While typing, the only keys taken are modified ones that mean nothing to a text field. */
function isSilenced(chord: string, target: EventTarget | null) {
  if (!(target instanceof Element) || chord === "mod+k") return false;
  if (target.closest("[role=dialog], [role=menu]")) return true;
  return (
    target.closest("input, textarea, select, [contenteditable=true]") !== null &&
    chord !== "mod+s" &&
    chord !== "mod+enter"
  );
}

function onKeyDown(event: KeyboardEvent) {
  // Autofill sends keydown events that have no key.
  if (!event.key || event.isComposing) return;
  const chord = chordOf(event);
  if (isSilenced(chord, event.target) || (event.defaultPrevented && chord !== "mod+enter")) return;
  const sequence =
    event.timeStamp - previous.at < SEQUENCE_MILLISECONDS ? `${previous.chord} ${chord}` : chord;
  const inReach = shortcuts.filter(({ within }) => !within || document.activeElement?.closest(within));
  const match =
    inReach.findLast(({ keys }) => keys === sequence) ?? inReach.findLast(({ keys }) => keys === chord);
  previous = { chord: match ? "" : chord, at: event.timeStamp };
  if (!match) return;
  event.preventDefault();
  if (match.repeats || !event.repeat) match.run();
}

function publish(next: Shortcut[]) {
  shortcuts = next;
  if (next.length) window.addEventListener("keydown", onKeyDown);
  else window.removeEventListener("keydown", onKeyDown);
  for (const watcher of watchers) watcher();
}

/** Binds keys while the component is mounted, and lists them in the help and the command palette. */
export function useShortcut(
  keys: string | null,
  label: string,
  run: () => void,
  { enabled = true, palette = true, everywhere = false, within, repeats = true }: ShortcutOptions = {},
) {
  const onRun = useEffectEvent(run);
  useEffect(() => {
    if (!enabled) return;
    const shortcut = { keys, label, palette, everywhere, within, repeats, run: () => onRun() };
    publish([...shortcuts, shortcut]);
    return () => publish(shortcuts.filter((other) => other !== shortcut));
  }, [keys, label, enabled, palette, everywhere, within, repeats]);
}

function watch(watcher: () => void) {
  watchers.add(watcher);
  return () => watchers.delete(watcher);
}

export const useActiveShortcuts = () =>
  useSyncExternalStore(
    watch,
    () => shortcuts,
    () => NONE,
  );
