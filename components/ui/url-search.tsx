import { useEffect, useRef, useState, type ComponentProps } from "react";
import { SearchInput } from "./input";
import { useShortcut } from "./use-shortcut";
import { useUrlState } from "./use-url-state";

const PAUSE_MILLISECONDS = 150;

/** A search box whose words go into the address as `q` when typing pauses. "/" leads to it. */
export function UrlSearch({ placeholder, ...props }: ComponentProps<"input"> & { placeholder: string }) {
  const [q, setQ] = useUrlState("q", "");
  const [typed, setTyped] = useState<string>();
  if (typed === q) setTyped(undefined);
  useEffect(() => {
    if (typed === undefined) return;
    const timer = setTimeout(() => setQ(typed), PAUSE_MILLISECONDS);
    return () => clearTimeout(timer);
  }, [typed, setQ]);

  const input = useRef<HTMLInputElement>(null);
  useShortcut("/", placeholder, () => input.current?.focus(), { palette: false });
  return (
    <SearchInput
      ref={input}
      placeholder={placeholder}
      maxLength={500}
      {...props}
      value={typed ?? q}
      onChange={(event) => setTyped(event.target.value)}
      onKeyDown={({ key, currentTarget }) => (key === "Enter" || key === "Escape") && currentTarget.blur()}
    />
  );
}
