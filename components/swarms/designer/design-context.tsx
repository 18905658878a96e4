"use client";

import { createContext, use, useMemo, type ReactNode } from "react";
import { toast } from "sonner";
import { useCan } from "@/components/accounts/me";
import { useUrlState } from "@/components/ui/use-url-state";
import { explainSwarmIssue } from "@/lib/swarms/describe-issue";
import { describeRewiring } from "@/lib/swarms/design/describe-rewiring";
import { applyEdits, type FieldPath } from "@/lib/swarms/edits";
import { generalProblems, gravestFirst, platformProblems } from "@/lib/swarms/problems/check-swarm";
import type { Problem } from "@/lib/swarms/problems/rule";
import { PLATFORMS, swarmSchema, type Platform, type Swarm } from "@/lib/swarms/schema";
import { resolveStages } from "@/lib/swarms/stages";
import type { DraftState } from "./use-swarm-draft";

/** A field that the swarm cannot be saved with. */
export interface Fault {
  path: FieldPath;
  complaint: string;
}

export const faultsOf = (swarm: Swarm): Fault[] =>
  swarmSchema
    .safeParse(swarm, { error: explainSwarmIssue })
    .error?.issues.map((issue) => ({ path: issue.path as FieldPath, complaint: issue.message })) ?? [];

/** All that holds on the chosen platform, and what would stop an export to any other. */
const problemsOf = (swarm: Swarm, chosen: Platform) =>
  gravestFirst([
    ...generalProblems(swarm),
    ...PLATFORMS.flatMap((platform) =>
      platformProblems(swarm, platform).filter(({ severity }) => platform === chosen || severity === "error"),
    ),
  ]);

interface DesignProps {
  project: string;
  swarm: Swarm;
  state: DraftState;
  /** An empty field is not marked as wrong until someone has tried to save. */
  strict: boolean;
}

function useDesignValue({ project, swarm, state, strict }: DesignProps) {
  const canEdit = useCan("editor");
  const [platform, setPlatform] = useUrlState<Platform>("platform", "claude-code", { allowed: PLATFORMS });
  const stages = useMemo(() => resolveStages(swarm), [swarm]);
  const faults = useMemo(() => faultsOf(swarm), [swarm]);
  const problems = useMemo(() => problemsOf(swarm, platform), [swarm, platform]);
  const stage = stages.find(({ id }) => id === state.draft.stage) ?? stages[0];
  if (!stage) throw new Error("A swarm has at least one stage.");
  // While the text cannot be read, a change to the last readable swarm would throw that text away.
  const editable = canEdit && state.draft.problems.length === 0;
  return {
    project,
    swarm,
    stages,
    stage,
    index: stages.indexOf(stage),
    faults,
    problems,
    strict,
    platform,
    setPlatform,
    editable,
    draft: state.draft,
    select: state.select,
    change: state.change,
    /** For a move or a removal, which can change what other stages read: that is told. */
    rearrange(next: Swarm, selected?: string) {
      state.change(next, { stage: selected });
      const rewiring = describeRewiring(swarm, next).join(" ");
      if (rewiring) toast.info(rewiring, { id: "rewiring", duration: 8000 });
    },
    /** Applies a problem's one-click fix. Undefined for someone who cannot edit. */
    fix: editable
      ? (problem: Problem) => state.change(applyEdits(swarm, problem.edits), { stage: problem.stage })
      : undefined,
    set: (path: FieldPath, value: unknown, { typing = false } = {}) =>
      state.change(applyEdits(swarm, [{ path, value }]), { group: typing ? path.join(".") : undefined }),
  };
}

const DesignContext = createContext<ReturnType<typeof useDesignValue> | null>(null);

export function DesignProvider({ children, ...props }: DesignProps & { children: ReactNode }) {
  return <DesignContext value={useDesignValue(props)}>{children}</DesignContext>;
}

/** The swarm being edited, its selected stage, and the functions that change them. */
export function useDesign() {
  const design = use(DesignContext);
  if (!design) throw new Error("useDesign needs a DesignProvider above it.");
  return design;
}
