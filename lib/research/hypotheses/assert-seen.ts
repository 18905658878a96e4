import { AppError } from "@/lib/core/errors";
import type { Hypothesis } from "@/lib/tfw/types";
import type { SeenHypothesis } from "./contracts";

/** Refuses a write whose author has not seen what now stands. Sent again on that basis, it goes through. */
export const unseen = (what: string, basedOn: unknown) =>
  new AppError("conflict", `${what} Nothing was written. Send yours again if it still holds.`, { basedOn });

export const rewording = ({ id, statement }: Hypothesis) =>
  `${id} has been reworded meanwhile: “${statement}”.`;

/** Checks the statement, and the verdicts of the iterations (null for the HL) that are about to be replaced. */
export function assertSeen(
  hypothesis: Hypothesis,
  seen: SeenHypothesis | undefined,
  places: (number | null)[],
) {
  if (!seen) return;
  const { id, statement, verdicts } = hypothesis;
  const news = statement === seen.statement ? [] : [rewording(hypothesis)];
  const replaced = verdicts.filter(({ iteration }) => places.includes(iteration));
  for (const { iteration, label, evidence } of replaced) {
    const known = seen.verdicts.find((verdict) => verdict.iteration === iteration);
    if (known?.label === label && known.evidence === evidence) continue;
    const where = iteration === null ? "the framing" : `iteration ${iteration}`;
    const words = [label, evidence].filter(Boolean).join(": ");
    news.push(`${id} has got another verdict in ${where} meanwhile: “${words}”.`);
  }
  // Only what the message tells of counts as seen from here on.
  const others = seen.verdicts.filter(({ iteration }) => !places.includes(iteration));
  if (news.length) throw unseen(news.join(" "), { statement, verdicts: [...others, ...replaced] });
}
