"use client";

import { Trash2 } from "lucide-react";
import { AgentGrant } from "@/components/runs/runners/agent-grant";
import { useAction } from "@/components/core/hooks";
import { useCan } from "@/components/accounts/me";
import { ProjectAccess } from "@/components/accounts/project-access";
import { SettingsForm } from "@/components/accounts/settings-form";
import { GateRules } from "@/components/runs/gates/gate-rules";
import { LinkedCheckout } from "@/components/runs/tools/linked-checkout";
import { Button } from "@/components/ui/button";
import { CodeBlock } from "@/components/ui/code-block";
import { Page, PageHeader, Section } from "@/components/ui/page";
import { InputField } from "@/components/ui/input-field";
import { renameProject } from "@/lib/projects/contracts";
import { DeleteProject } from "./delete-project";
import { ResearchDefaults } from "./research-defaults";
import { TransferButtons } from "./transfer-buttons";
import { useProject } from "./use-project";

export function ProjectSettings() {
  const project = useProject();
  const { slug } = project;
  const canEdit = useCan("editor");
  const isOwner = useCan("owner");
  const rename = useAction(renameProject, { inlineError: true, done: "Project renamed" });
  return (
    <Page width="narrow" className="gap-8">
      <PageHeader title="Project settings" className="-mb-3" />
      {canEdit && (
        <SettingsForm
          submitLabel="Rename"
          state={rename}
          onSubmit={(read) => rename.mutate({ project: slug, name: read("name") })}
        >
          <InputField
            label="Name"
            hint={`Links, the command line and the API know it as “${slug}”, which does not change.`}
            name="name"
            required
            maxLength={120}
            defaultValue={project.name}
          />
        </SettingsForm>
      )}
      <ResearchDefaults />
      <Section
        title="Files"
        description="An export gives back the same bytes that came in, and says which tasks are archived. Runs, comments and earlier revisions stay behind."
        actions={<TransferButtons project={slug} />}
      >
        {canEdit && (
          <>
            <p className="text-muted">To keep a git checkout in step both ways, run this in it:</p>
            <CodeBlock code={`swarmboard sync . --project ${slug} --watch`} />
          </>
        )}
      </Section>
      <ProjectAccess project={slug} />
      <LinkedCheckout project={slug} />
      <AgentGrant project={slug} />
      <GateRules project={slug} />
      {isOwner && (
        <Section
          title="Delete this project"
          description="This cannot be undone. Export it first to keep its files."
          actions={
            <DeleteProject
              project={project}
              trigger={
                <Button variant="danger" icon={Trash2}>
                  Delete…
                </Button>
              }
            />
          }
        />
      )}
    </Page>
  );
}
