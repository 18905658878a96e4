import { foldersAbove } from "./path-rules";

/** Whether Unicode can spell a path in two ways: "й" as one character, or as macOS does, "и" and an accent. */
export const hasTwoSpellings = (path: string) => path.normalize("NFC") !== path.normalize("NFD");

/** Returns a function that spells a path, folder by folder, as these paths do. What they lack stays as it is. */
export function spellingOf(known: Iterable<string>): (path: string) => string {
  const exact = new Set([...known].filter(hasTwoSpellings).flatMap((path) => [...foldersAbove(path), path]));
  const byComposed = new Map([...exact].map((path) => [path.normalize(), path]));
  return (path) => {
    if (!hasTwoSpellings(path)) return path;
    for (const start of [path, ...foldersAbove(path).reverse()]) {
      const spelled = exact.has(start) ? start : byComposed.get(start.normalize());
      if (spelled) return spelled + path.slice(start.length);
    }
    return path;
  };
}
