import { matchAlternative, matchExactly } from "./match";

/** Tried in turn, since an alternative's own name may hold "and" or a slash. */
const SEPARATORS = [
  /[,;] (?:or |and )?| \/ /,
  /[,;] (?:or |and )?| (?:\/|or|или) /,
  /[,;] (?:or |and )?| ?\/ ?| (?:or|and|или|и) /,
];

/** The alternatives of a cell that lists several, as in "Disk / Memory", if every one of them is known. */
export function matchSeveral(written: string, alternatives: string[]): number[] | undefined {
  if (matchExactly(written, alternatives) !== null) return undefined;
  return SEPARATORS.map((separator) =>
    written.split(separator).map((part) => matchAlternative(part, alternatives)),
  )
    .filter((found): found is number[] => !found.includes(null))
    .find((found) => new Set(found).size > 1);
}
