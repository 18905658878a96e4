import { useDraft } from "@/components/core/drafts/use-draft";
import type { Choice } from "@/lib/experiments/judging/judge-prompt";
import { useExperimentInput } from "./use-experiment";

/** A vote that has not been cast, with its reason as `text`. It names its pair, so that the same ballot opens again. */
export const useVoteDraft = () =>
  useDraft<{ pair: string; choice: Choice | ""; text: string }>(
    `experiment:${useExperimentInput().experiment}:vote`,
    "Vote in an experiment",
  );
