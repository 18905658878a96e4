import { plural } from "@/lib/core/text";
import type { Comparison } from "./compare";
import type { Sensitivity } from "./power";
import { SIGNIFICANCE } from "./sign-test";

export const formatShare = (share: number) => `${Math.round(share * 100)}%`;

/** With more digits wherever rounding would hide on which side of the threshold the value lies. */
function roundApartFrom(threshold: number, value: number, digits: number): string {
  const rounded = value.toFixed(digits);
  return Number(rounded) === threshold && digits < 8 ? roundApartFrom(threshold, value, digits + 1) : rounded;
}

/** An end of the win rate's interval. */
export const formatBound = (share: number) => `${roundApartFrom(50, share * 100, 0)}%`;

export const formatPValue = (pValue: number) =>
  pValue < 0.001 ? "p < 0.001" : `p = ${roundApartFrom(SIGNIFICANCE, pValue, 3)}`;

/** The result in one sentence, which claims no more than was tested. */
export function describeComparison(
  { unit, wins, losses, ties, winner, adjustedPValue }: Comparison,
  {
    first,
    second,
    tasks,
    forfeits = 0,
  }: { first: string; second: string; tasks: string[]; forfeits?: number },
): string {
  const where = unit === "trial" ? tasks.join(", ") : `these ${tasks.length} tasks`;
  const units = plural(wins + losses + ties, unit);
  const failures = forfeits ? `, with a failed run deciding ${plural(forfeits, "trial")}` : "";
  const ending = `(${formatPValue(adjustedPValue)})${failures}.`;
  if (!winner)
    return `Inconclusive on ${where}: of ${units}, ${first} won ${wins}, ${second} won ${losses} and ${ties} tied, which chance could explain ${ending}`;
  const [better, worse, won, lost] =
    winner === "first" ? [first, second, wins, losses] : [second, first, losses, wins];
  return `On ${where}, ${better} did better than ${worse}: of ${units} it won ${won}, lost ${lost} and tied ${ties} ${ending}`;
}

export function describeSensitivity({ unit, units, smallestWinRate, fewestUnits }: Sensitivity): string {
  const size = plural(units, unit);
  return smallestWinRate === null
    ? `With ${size}, no result can name a winner. That takes at least ${plural(fewestUnits, unit)}.`
    : `With ${size} and no ties, an arm that truly wins ${formatShare(smallestWinRate)} of the time or more is found four times in five.`;
}
