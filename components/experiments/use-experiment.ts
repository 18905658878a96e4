import { useOperation } from "@/components/core/hooks";
import { useProject } from "@/components/projects/use-project";
import { useCrumb } from "@/components/ui/use-crumb";
import { useParam } from "@/components/ui/use-param";
import { getExperiment } from "@/lib/experiments/contracts";
import { isOver } from "@/lib/experiments/schemas";

const REFRESH_MS = 1500;

/** The project and experiment of this page, as an operation's input. */
export const useExperimentInput = () => ({ project: useProject().slug, experiment: useParam("experiment") });

export function useExperiment() {
  const query = useOperation(getExperiment, useExperimentInput(), {
    refetchInterval: ({ state: { data } }) => (data && !isOver(data.status) ? REFRESH_MS : false),
  });
  useCrumb(query.data?.name);
  return query;
}
