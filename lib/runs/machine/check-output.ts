import { PLAIN_VERDICT } from "@/lib/swarms/compose/assignment";
import { inWords } from "@/lib/tfw/markdown/write";
import { missingSections, questionsIn, unmetChecklist } from "@/lib/swarms/read-output";
import { stageFilePath } from "@/lib/swarms/stage-file";
import { writesResult, type ResolvedStage } from "@/lib/swarms/stages";
import { readDocument } from "@/lib/tfw/read-document";
import type { HypothesisFact } from "@/lib/tfw/types";
import type { Flag } from "../events";
import type { RunOptions, Snapshot } from "../snapshot";

export interface OutputCheck {
  /** What a repair turn should put right. */
  faults: Flag[];
  /** What another loop should work on. */
  unmet: string[];
  questions: string[];
}

export interface Expected {
  definition: ResolvedStage;
  snapshot: Snapshot;
  options: RunOptions;
}

/** Parsing a long output takes a while, so a worker calls this before it takes the run's lock. */
export function checkOutput(expected: Expected, output: string): OutputCheck {
  const { definition, options } = expected;
  const { depth, limits } = options.settings;
  const sections = missingSections(definition, output).map((section): Flag => ({
    kind: "sections",
    message: `The required section “${section}” is missing.`,
  }));
  return {
    faults: [...sections, ...verdictFaults(expected, output)],
    unmet: depth === "deep" ? unmetChecklist(definition, output) : [],
    questions: questionsIn(output, limits.questions),
  };
}

export const flagsOf = ({ faults, unmet }: OutputCheck): Flag[] => [
  ...faults,
  ...unmet.map((item): Flag => ({ kind: "checklist", message: `Not ticked on its checklist: ${item}` })),
];

function verdictFaults({ definition, snapshot: { swarm, material } }: Expected, output: string): Flag[] {
  if (!writesResult(swarm.kind, definition)) return [];
  const { hypotheses = [], reviewVerdict } = readDocument(stageFilePath(material, definition), output);
  if (swarm.kind === "review")
    return reviewVerdict
      ? []
      : [
          {
            kind: "verdicts",
            message: "No verdict can be read. It must be one of APPROVE, REVISE and REJECT.",
          },
        ];
  if (!material.hypotheses.length || hypotheses.some(({ verdict }) => verdict))
    return unclearVerdicts(hypotheses);
  const message =
    "No verdict can be read. The section Hypotheses needs a table with the columns #, Hypothesis, RES Status and Evidence, and a row for each hypothesis in focus.";
  return [{ kind: "verdicts", message }];
}

function unclearVerdicts(hypotheses: HypothesisFact[]): Flag[] {
  const ids = hypotheses.flatMap(({ id, verdict }) => (verdict && !verdict.sure ? id : []));
  if (!ids.length) return [];
  const message = `The verdict on ${inWords(ids)} is unclear. In the table under Hypotheses, ${PLAIN_VERDICT}`;
  return [{ kind: "verdicts", message }];
}
