/*
 * When an alternative is removed, the cells that chose it keep their words and get a mark. The mark stops them from
 * matching another alternative, and lets them find theirs again if it comes back.
 */
const MARK = /^(.*?) \((perhaps the )?removed alternative(?: “(.+)”)?\)$/;

export const markRemoved = (written: string, name: string) =>
  `${written} (removed alternative${written === name ? "" : ` “${name}”`})`;

/** For a cell that fitted the removed alternative and another equally well. */
export const markPerhapsRemoved = (written: string, name: string) =>
  `${written} (perhaps the removed alternative “${name}”)`;

/** The cell's own words and the removed alternative's name, if the cell has a mark. */
export function readRemoval(written: string) {
  const [, words, perhaps, name] = MARK.exec(written) ?? [];
  return words === undefined ? undefined : { words, name: name ?? words, isSure: !perhaps };
}
