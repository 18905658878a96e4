import { inWords } from "@/lib/tfw/markdown/write";
import { stageTitle, upstreamOf, type ResolvedStage } from "../stages";
import { eachStage, type Rule } from "./rule";

const titles = (ids: string[]) => inWords(ids.map(stageTitle));

/** File systems that ignore case would hold two such names in one file. */
const fileOf = ({ writes }: Pick<ResolvedStage, "writes">) => writes.normalize().toLowerCase();

function freeFile(stage: ResolvedStage, stages: ResolvedStage[]): string {
  const taken = new Set(stages.map(fileOf));
  let number = stages.indexOf(stage) + 1;
  while (taken.has(`${number}_${stage.id}.md`)) number++;
  return `${number}_${stage.id}.md`;
}

/** What would keep a swarm from running anywhere. */
export const GRAPH_RULES: Rule[] = [
  {
    id: "unknown-input",
    severity: "error",
    check: eachStage(({ id, inputs }, { stages }) => {
      const unknown = inputs.filter((input) => !stages.some((stage) => stage.id === input));
      return (
        unknown.length > 0 && {
          message: `${stageTitle(id)} takes input from ${inWords(unknown)}, but the swarm has no such stage, so it would wait for ever.`,
          fix: `Remove ${inWords(unknown)} from its inputs`,
          set: { inputs: inputs.filter((input) => !unknown.includes(input)) },
        }
      );
    }),
  },
  {
    id: "cycle",
    severity: "error",
    // Every cycle has a link that points down the list, so removing those breaks them all.
    check: eachStage((stage, { stages }) => {
      const closing = stages
        .slice(stages.indexOf(stage))
        .map(({ id }) => id)
        .filter((id) => stage.inputs.includes(id) && upstreamOf(stages, id).has(stage.id));
      return (
        closing.length > 0 && {
          message: `${stageTitle(stage.id)} waits for ${titles(closing)}, which cannot start before ${stageTitle(stage.id)} is done. No stage in this cycle can run.`,
          fix: `Remove ${titles(closing)} from its inputs`,
          set: { inputs: stage.inputs.filter((input) => !closing.includes(input)) },
        }
      );
    }),
  },
  {
    id: "same-file",
    severity: "error",
    check: eachStage((stage, { stages }) => {
      const last = stages.findLast((other) => fileOf(other) === fileOf(stage));
      if (!last || last === stage) return false;
      const writes = freeFile(stage, stages);
      return {
        message: `${titles([stage.id, last.id])} both write ${stage.writes}, so one would overwrite the other.`,
        fix: `Have ${stageTitle(stage.id)} write ${writes}`,
        set: { writes },
      };
    }),
  },
];
