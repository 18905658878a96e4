const watchers = new Set<() => void>();
/** Values that local storage refused, being full or switched off. They are kept until the page is left. */
const unstored = new Map<string, string | null>();

/** Calls the watcher after each write that this tab makes. */
export function watchStorage(watcher: () => void) {
  watchers.add(watcher);
  return () => void watchers.delete(watcher);
}

/** Null removes the entry. Returns false if the value is kept in memory only. */
export function writeStorage(key: string, value: string | null): boolean {
  try {
    if (value === null) localStorage.removeItem(key);
    else localStorage.setItem(key, value);
    unstored.delete(key);
  } catch {
    unstored.set(key, value);
  }
  for (const watcher of watchers) watcher();
  return !unstored.has(key);
}

export function readStorage(key: string): string | null {
  if (unstored.has(key)) return unstored.get(key) ?? null;
  try {
    return localStorage.getItem(key);
  } catch {
    return null;
  }
}

export function storageKeys(prefix: string): string[] {
  const keys = new Set(unstored.keys());
  try {
    for (const key of Object.keys(localStorage)) keys.add(key);
  } catch {
    // Storage is switched off, so memory holds all there is.
  }
  return [...keys].filter((key) => key.startsWith(prefix) && unstored.get(key) !== null);
}
