import type { Edit } from "../edits";
import type { Evidence } from "../platforms";
import type { Platform, Swarm } from "../schema";
import type { ResolvedStage } from "../stages";

export const SEVERITIES = ["error", "warning", "info"] as const;
export type Severity = (typeof SEVERITIES)[number];

interface Complaint {
  /** What is wrong, and why it matters. */
  message: string;
  /** What to do about it. */
  fix: string;
  /** The fix, for `applyEdits`. Empty where a person has to write it. */
  edits: Edit[];
  stage?: string;
}

export interface Problem extends Complaint {
  rule: string;
  severity: Severity;
  platform?: Platform;
  evidence: Evidence;
}

export interface Subject {
  swarm: Swarm;
  stages: ResolvedStage[];
}

export interface Rule<Input = Subject> {
  id: string;
  severity: Severity;
  check(input: Input): Complaint[];
}

export const METHOD: Evidence = {
  checked: "docs",
  source: "The Trace-First Workflow's method",
  version: "0.8.7",
};
export const FORMAT: Evidence = { checked: "program", source: "The swarm file format", version: "1" };

type StageComplaint = Omit<Complaint, "edits" | "stage"> & { set?: Record<string, unknown>; edits?: Edit[] };

/** Checks each stage in turn. `set` holds the stage's fields that the fix changes, and `edits` any others. */
export const eachStage =
  <Input extends Subject>(
    check: (stage: ResolvedStage, input: Input) => StageComplaint | false | undefined,
  ) =>
  (input: Input): Complaint[] =>
    input.stages.flatMap((stage, index) => {
      const found = check(stage, input);
      if (!found) return [];
      const { set = {}, edits = [], ...complaint } = found;
      const own = Object.entries(set).map(([key, value]) => ({ path: ["stages", index, key], value }));
      return [{ ...complaint, stage: stage.id, edits: [...own, ...edits] }];
    });
