import { env } from "@/lib/core/env";
import { routes } from "@/lib/core/routes";
import { bullets, paragraphs, quoted } from "@/lib/tfw/markdown/write";
import { asMarkdown, asTable } from "@/lib/tfw/edit/text";
import { oneLine } from "@/lib/core/text";
import { describeScope } from "@/lib/sources/search/scope";
import type { ExperimentRow } from "../experiment-row";
import { describeArm, subjectsOf } from "../plan";
import type { Report } from "../schemas";
import { formatPValue } from "../statistics/describe";
import { DECIDERS, describeAgreement, describeMethod, describeWinRate, measureColumns } from "./wording";

/** The sentences with which a report that `toMarkdown` wrote begins. */
export const resultIn = (markdown: string) => /^# .*\s+([^]*?)\s+^## Result/m.exec(markdown)?.[1] ?? "";

export function toMarkdown(
  project: { slug: string },
  { id, name, plan, status, createdAt, starterName }: ExperimentRow,
  { contrasts, arms, agreement }: Report,
): string {
  const columns = measureColumns(arms);
  const titleOf = ({ first, second }: Report["contrasts"][number]) => `${first} against ${second}`;
  const judges = contrasts.flatMap((contrast) =>
    contrast.judges.map((judge) => [
      titleOf(contrast),
      judge.name,
      judge.wins,
      judge.losses,
      judge.ties,
      judge.flips,
      judge.unreadable,
    ]),
  );
  return `${paragraphs(
    `# Experiment: ${asMarkdown(name)}`,
    ...contrasts.map(({ sentence }) => asMarkdown(sentence)),
    "## Result",
    asTable(
      ["Contrast", "Wins", "Losses", "Ties", "Win rate", "Test", "Trials with a failed run"],
      contrasts.map((row) => [
        titleOf(row),
        row.wins,
        row.losses,
        row.ties,
        ...(status === "stopped" ? ["–", "none"] : [describeWinRate(row), formatPValue(row.adjustedPValue)]),
        row.forfeits,
      ]),
    ),
    status !== "stopped" && describeMethod(plan, contrasts),
    "## Arms, mean of a run",
    asTable(
      ["Arm", "Runs", "Failed", ...columns.map(({ title }) => title)],
      arms.map((arm) => [arm.label, arm.runs, arm.failed, ...columns.map(({ show }) => show(arm))]),
    ),
    judges.length > 0 &&
      paragraphs(
        "## Judges",
        asTable(
          ["Contrast", "Judge", "Wins", "Losses", "Ties", "Of those, flips", "Of those, unreadable"],
          judges,
        ),
        describeAgreement(agreement),
      ),
    "## Plan",
    bullets(
      [
        `Locked on ${createdAt.toISOString().slice(0, 10)} by ${starterName}`,
        `Tasks: ${subjectsOf(plan).join(", ")}`,
        ...(plan.items?.length ? [`Items: ${plan.items.map(oneLine).join("; ")}`] : []),
        ...(plan.within ? [`Limited to ${describeScope(plan.within)}`] : []),
        `Trials on each: ${plan.trials}`,
        `Decided by: ${DECIDERS[plan.decidedBy]}`,
        ...plan.arms.map((arm) => `Arm ${arm.label}: ${describeArm(arm)}`),
      ].map(asMarkdown),
    ),
    "The rubric:",
    quoted(plan.rubric.split("\n").map(asMarkdown).join("\n")),
    `[Open the experiment on the board](${env.publicUrl()}${routes.experiment(project.slug, id)}) for its runs and votes.`,
  )}\n`;
}
