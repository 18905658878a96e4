"use client";

import { useMutation } from "@tanstack/react-query";
import { use } from "react";
import { RequireRole } from "@/components/accounts/require-role";
import { Callout } from "@/components/ui/callout";
import { Page, PageHeader } from "@/components/ui/page";
import { AppError } from "@/lib/core/errors";
import { readPicked } from "@/lib/transfer/import/read-picked";
import { ProjectContext } from "@/components/projects/use-project";
import { DropZone } from "./drop-zone";
import type { Picked } from "./read-dropped";
import { Upload } from "./upload";

async function select(picking: Promise<Picked>) {
  const picked = await picking;
  const selection = await readPicked([...picked.keys()], (file) => picked.get(file) ?? "");
  if (!selection.files.length && !selection.skipped.length)
    throw new AppError("invalid", "There are no Markdown, YAML or text files in it.");
  const [first = ""] = picked.values();
  return { selection, pickedName: first.replace(/\/.*/, "") };
}

/** Into the project whose page this is, or else into a new one. */
export function ImportPage() {
  const project = use(ProjectContext);
  const pick = useMutation({ mutationFn: select });

  return (
    <Page width="narrow">
      <PageHeader
        title={project ? `Import into ${project.name}` : "Import a project"}
        description={
          project
            ? "New and changed files come in. Whatever is newer on the board is kept, and reported."
            : "A Trace-First Workflow project in any of its layouts, or one task’s folder. Your files are not changed."
        }
      />
      <RequireRole role="editor" to="import files">
        {pick.error && (
          <Callout tone="danger" title="That could not be read">
            {pick.error.message}
          </Callout>
        )}
        {pick.data ? (
          <Upload into={project?.slug} {...pick.data} onRestart={pick.reset} />
        ) : (
          <DropZone busy={pick.isPending} onPick={pick.mutate} />
        )}
      </RequireRole>
    </Page>
  );
}
