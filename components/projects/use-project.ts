import { createContext, use } from "react";
import type { ProjectSummary } from "@/lib/projects/contracts";

export const ProjectContext = createContext<ProjectSummary | null>(null);

/** The project whose page this is. */
export function useProject(): ProjectSummary {
  const project = use(ProjectContext);
  if (!project) throw new Error("useProject needs a ProjectLayout above it.");
  return project;
}
