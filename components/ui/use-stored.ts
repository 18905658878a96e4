import { useCallback, useSyncExternalStore } from "react";
import { readStorage, watchStorage, writeStorage } from "./browser-storage";

/** A display preference, kept in this browser. What a person types belongs in `useDraft`. */
export function useStored(name: string) {
  const key = `swarmboard:${name}`;
  const value = useSyncExternalStore(
    watchStorage,
    () => readStorage(key),
    () => null,
  );
  return [value, useCallback((next: string | null) => void writeStorage(key, next), [key])] as const;
}
