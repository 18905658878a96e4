import { cn } from "./cn";
import { useHydrated } from "./use-hydrated";

const NAMES: Record<string, string> = {
  enter: "↵",
  escape: "Esc",
  shift: "⇧",
  alt: "Alt",
  delete: "Del",
  backspace: "⌫",
  arrowup: "↑",
  arrowdown: "↓",
  arrowleft: "←",
  arrowright: "→",
};

/** `keys` is written as for `useShortcut`: "c", "mod+enter", "g t". */
export function Kbd({ keys, className }: { keys: string; className?: string }) {
  const modifier = useHydrated() && /Mac|iPhone|iPad/.test(navigator.userAgent) ? "⌘" : "Ctrl";
  return (
    <span className={cn("inline-flex shrink-0 gap-0.5", className)}>
      {keys
        .split(/\+|( )/)
        .filter(Boolean)
        .map((key, index) =>
          key === " " ? (
            <span key={index} className="px-0.5 text-2xs leading-4.5 font-normal text-faint">
              then
            </span>
          ) : (
            <kbd
              key={index}
              className="min-w-4.5 rounded border bg-subtle px-1 text-center font-sans text-2xs font-medium text-muted"
            >
              {key === "mod" ? modifier : (NAMES[key] ?? key.toUpperCase())}
            </kbd>
          ),
        )}
    </span>
  );
}
