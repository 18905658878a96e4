import { isDeepStrictEqual } from "node:util";
import { contrastsOf } from "../plan";
import type { Prepared, Setup } from "./prepare-experiment";

/** All that decides what an arm's models are sent. */
const treatmentOf = ({ snapshot: { swarm }, options: { settings, placement }, stages }: Setup) => ({
  definitions: [swarm.context, swarm.stages],
  settings: { ...settings, execution: undefined },
  stages: stages.map(({ agent, model }) => [
    agent,
    model,
    placement ?? (agent === "fresh" ? "system" : "message"),
  ]),
});

/** What would make a sound plan's result mean less than it seems to. */
export function warningsOf({ plan, setups }: Prepared): string[] {
  const tasksWithout = (has: (setup: Setup) => unknown) =>
    [...new Set(setups.filter((setup) => !has(setup)).map(({ task }) => task))].join(", ");
  const noHl = tasksWithout(({ snapshot }) => snapshot.material.hl);
  const noResult = tasksWithout(({ snapshot }) => {
    const { review } = snapshot.material;
    return !review || review.result || review.parts?.length;
  });
  const mixed = plan.arms.find(({ model }, arm) =>
    setups.some((setup) => setup.arm === arm && setup.stages.some((stage) => stage.model !== model)),
  );
  const ownJudge = plan.judges.find((judge) => plan.arms.some(({ model }) => model === judge));
  const treatments = setups.filter(({ task }) => task === plan.tasks[0]).map(treatmentOf);
  const twins = contrastsOf(plan).find(([first, second]) =>
    isDeepStrictEqual(treatments[first], treatments[second]),
  );
  const baselineRepeats = plan.decidedBy === "people" && plan.compare === "baseline" && plan.arms.length > 2;
  return [
    twins &&
      `The arms ${twins.map((arm) => plan.arms[arm]?.label).join(" and ")} send the same prompts to the same models, so only chance can set them apart.`,
    baselineRepeats &&
      "The baseline's output is in every pair of a trial, so people may come to recognise it. Compare every two arms to keep them blind.",
    noHl && `There is no framing in ${noHl}, so the arms have little to work on.`,
    noResult && `There is no report of work (RF) to review in ${noResult}.`,
    mixed &&
      `In the arm ${mixed.label}, some stages name their own model and so do not run on ${mixed.model}.`,
    ownJudge && `${ownJudge} judges its own work. A judge from another model family is fairer.`,
  ].filter((warning): warning is string => Boolean(warning));
}
