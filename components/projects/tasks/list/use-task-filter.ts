import { useSearchParams } from "next/navigation";
import { useProject } from "@/components/projects/use-project";

/** The filters in the address, as the input of `listTasks`. */
export function useTaskFilter() {
  const params = useSearchParams();
  return {
    project: useProject().slug,
    q: params.get("q")?.trim() || undefined,
    status: params.get("status")?.split(",").filter(Boolean),
    owner: params.get("owner") || undefined,
    archived: params.has("archived"),
  };
}

type TaskFilter = ReturnType<typeof useTaskFilter>;

export const isNarrowed = ({ q, status, owner }: TaskFilter) => Boolean(q || status?.length || owner);
