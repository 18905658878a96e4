import { kindOf, stageFilePath, writesResult } from "@/lib/swarms/kinds";
import { missingSections, questionsIn, unmetChecklist } from "@/lib/swarms/read-output";
import type { ResolvedStage } from "@/lib/swarms/stages";
import { readDocument } from "@/lib/tfw/read-document";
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
  if (!writesResult(swarm, definition)) return [];
  const facts = readDocument(stageFilePath(swarm, material, definition), output);
  const faults = kindOf(swarm).result.faults(facts, material);
  return faults.map((message) => ({ kind: "verdicts", message }));
}
