import type { ReactNode } from "react";
import { requireActor } from "@/components/accounts/require-me";
import { ProjectLayout } from "@/components/projects/project-layout";
import { requireProject } from "@/lib/accounts/auth/access";
import { projectSummary } from "@/lib/projects/contracts";
import { summarizeProject } from "@/lib/projects/find-projects";

/** Sends the project along, so that a page asks for its own data at once. If that fails, the browser asks and shows why. */
export default async function Layout({
  params,
  children,
}: {
  params: Promise<{ project: string }>;
  children: ReactNode;
}) {
  const initial = await requireProject(await requireActor(), await params)
    .then(summarizeProject)
    .then(projectSummary.parse)
    .catch(() => undefined);
  return <ProjectLayout initial={initial}>{children}</ProjectLayout>;
}
