import { useEffect } from "react";
import { useOperation } from "@/components/core/hooks";
import { useParam } from "@/components/ui/use-param";
import { useStored } from "@/components/ui/use-stored";
import { listProjects } from "@/lib/projects/contracts";

/** The project of this page, or else the one last visited, so that the sidebar keeps its shape. */
export function useCurrentProject() {
  const here = useParam("project");
  const [last, setLast] = useStored("project");
  const projects = useOperation(listProjects, {}).data?.items ?? [];
  useEffect(() => {
    if (here) setLast(here);
  }, [here, setLast]);
  return { projects, project: projects.find(({ slug }) => slug === (here || last)) ?? projects[0] };
}
