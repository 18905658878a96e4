import { plural } from "@/lib/core/text";
import { finishedIterations } from "@/lib/tfw/attention";
import type { Configuration, TaskModel } from "@/lib/tfw/types";
import { aside, caution, paragraph, section, table } from "./nodes";
import { describeConfiguration, type Prose } from "./prose";

/** Beyond the survivors, a brief lists options only up to this many rows. */
const MOST_ROWS = 8;
const OUTCOMES = { survived: "Still standing", eliminated: "Ruled out", open: "Not judged" };

/** The options that the latest research weighed, for an answer that has no table of its own. */
export function chooseOptions({ iterations, answer }: TaskModel) {
  if (answer?.options) return undefined;
  const iteration = iterations.findLast(
    ({ state, configurations }) => state === "complete" && configurations.some(describeConfiguration),
  );
  if (!iteration) return undefined;
  const having = (wanted: Configuration["outcome"]) =>
    iteration.configurations.filter((each) => each.outcome === wanted && describeConfiguration(each));
  const all = [...having("survived"), ...having("eliminated"), ...having("open")];
  const shown = all.slice(0, Math.max(MOST_ROWS, having("survived").length));
  const isOutdated = iteration !== finishedIterations({ iterations }).at(-1);
  return {
    iteration: iteration.number,
    shown,
    more: iteration.configurations.length - shown.length,
    isOutdated,
  };
}

export function describeOptions(options: ReturnType<typeof chooseOptions>, prose: Prose) {
  if (!options) return [];
  const rows = options.shown.map((configuration, index) => {
    const { outcome, sure, reason, notes, choices } = configuration;
    return [
      [`${index + 1}. `, prose.line(describeConfiguration(configuration), options)],
      sure ? OUTCOMES[outcome] : caution(`A guess: ${OUTCOMES[outcome].toLowerCase()}`),
      prose.line(reason ?? (choices.length ? notes : null), options),
    ];
  });
  return section(
    "Options considered",
    options.isOutdated &&
      paragraph(
        aside(`As they stood after round ${options.iteration} of the research, which was not the last.`),
      ),
    table([["Option", "Outcome", "Why"], ...rows]),
    options.more > 0 && paragraph(aside(`The research lists ${plural(options.more, "more option")}.`)),
  );
}
