import { formatNumber, plural } from "@/lib/core/text";
import type { Plan } from "../plan";
import type { Estimate, Measures, Report } from "../schemas";
import { formatBound, formatShare } from "../statistics/describe";

export const DECIDERS: Record<Plan["decidedBy"], string> = {
  models: "Model judges",
  people: "People, blind",
  recall: "Recall of planted flaws",
};

const MEASURES: { key: keyof Measures; title: string; format: (value: number) => string }[] = [
  { key: "sections", title: "Required sections", format: formatShare },
  { key: "hypotheses", title: "Hypotheses addressed", format: formatShare },
  { key: "recall", title: "Planted flaws found", format: formatShare },
  { key: "quotesFound", title: "Quotations found", format: (count) => `${Number(count.toFixed(1))}` },
  { key: "quoteShare", title: "Share of quotations found", format: formatShare },
  { key: "tokens", title: "Tokens", format: (tokens) => formatNumber(Math.round(tokens)) },
  { key: "cost", title: "Cost", format: (cost) => `$${Number(cost.toPrecision(3))}` },
  { key: "seconds", title: "Time", format: (seconds) => `${seconds.toFixed(1)} s` },
];

/** The measures that apply to these arms, each with a way to show an arm's. */
export const measureColumns = (arms: Measures[]) =>
  MEASURES.filter(({ key }) => arms.some((arm) => arm[key] !== null)).map(({ key, title, format }) => ({
    title,
    show: ({ [key]: value }: Measures) => (value === null ? "–" : format(value)),
  }));

export const describeWinRate = ({ winRate, interval }: Report["contrasts"][number]) =>
  winRate === null
    ? "none decided"
    : `${formatShare(winRate)} (${formatBound(interval.low)} to ${formatBound(interval.high)})`;

export function describeAgreement(agreement: Report["agreement"]): string {
  if (!agreement) return "No pair has two votes, so agreement between judges is unknown.";
  const { items, observed, alpha } = agreement;
  const chance = alpha === null ? "" : ` (Krippendorff's alpha ${alpha.toFixed(2)}, where 0 is chance)`;
  return `On ${plural(items, "pair")} with several votes, judges agreed ${formatShare(observed)} of the time${chance}.`;
}

const confidenceOf = ([first]: Report["contrasts"]) =>
  Number(((first?.interval.confidence ?? 0) * 100).toFixed(2));

export const describeMethod = ({ tasks }: Plan, contrasts: Report["contrasts"]) =>
  [
    tasks.length > 1
      ? "The unit is the task: each counts once, for the arm that won more of its trials."
      : "The unit is the trial, so the result is about this task alone.",
    `The win rate leaves out ties, and has the exact (Clopper–Pearson) ${confidenceOf(contrasts)}% interval.`,
    "The test is an exact two-sided sign test at 0.05.",
    contrasts.length > 1 &&
      `Its p-values, and the intervals' level, have Holm's correction for ${contrasts.length} contrasts.`,
    "A run that fails at a limit of its model or swarm loses its pair.",
  ]
    .filter(Boolean)
    .join(" ");

export function describeEstimate({ runs, judgeCalls, tokens, cost }: Estimate): string {
  const rounded = formatNumber(Number(tokens.toPrecision(2)));
  const price = cost === null ? "at a price that is not known" : `or $${cost.toFixed(2)}`;
  return `${runs} runs and ${judgeCalls} calls to judges: about ${rounded} tokens, ${price}.`;
}
