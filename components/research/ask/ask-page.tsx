"use client";

import { Lock } from "lucide-react";
import { useCan } from "@/components/accounts/me";
import { useProject } from "@/components/projects/use-project";
import { EmptyState } from "@/components/ui/empty-state";
import { Page, PageHeader } from "@/components/ui/page";
import { useUrlState } from "@/components/ui/use-url-state";
import { AskForm } from "./ask-form";
import { StartResearch } from "./start-research";

export const AskHeader = () => (
  <PageHeader
    title="Ask a question"
    description="Agents research it from your files and propose an answer, with its evidence. You decide."
  />
);

export function AskPage() {
  const project = useProject().slug;
  const [task] = useUrlState("task", "");
  if (!useCan("editor"))
    return (
      <EmptyState icon={Lock} title="Only editors and owners can ask">
        An owner can change your role.
      </EmptyState>
    );
  return (
    <Page width="narrow">
      {task ? (
        <StartResearch project={project} task={task} />
      ) : (
        <>
          <AskHeader />
          <AskForm autoFocus />
        </>
      )}
    </Page>
  );
}
