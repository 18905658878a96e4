import { sum } from "./sum";

interface Agreement {
  /** How many items had two votes or more. */
  items: number;
  /** How often two judges of one item gave the same vote. */
  observed: number;
  /** Krippendorff's alpha: 1 is full agreement, 0 is chance. Null when every vote is the same. */
  alpha: number | null;
}

/** Ordered pairs of different judges whose votes differ. */
function disagreements<Vote>(votes: Vote[]): number {
  const counts = new Map<Vote, number>();
  for (const vote of votes) counts.set(vote, (counts.get(vote) ?? 0) + 1);
  return votes.length ** 2 - sum([...counts.values()].map((count) => count ** 2));
}

/** Takes each item's votes. Any number of judges may have voted on each; null if none has two votes. */
export function agreement<Vote>(votesByItem: Vote[][]): Agreement | null {
  const shared = votesByItem.filter((votes) => votes.length > 1);
  if (!shared.length) return null;
  const all = shared.flat();
  const found = sum(shared.map((votes) => disagreements(votes) / (votes.length - 1))) / all.length;
  const byChance = disagreements(all) / (all.length * (all.length - 1));
  return { items: shared.length, observed: 1 - found, alpha: byChance ? 1 - found / byChance : null };
}
