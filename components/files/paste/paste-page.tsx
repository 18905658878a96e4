"use client";

import { ClipboardPaste } from "lucide-react";
import { useRouter } from "next/navigation";
import { useState } from "react";
import { toast } from "sonner";
import { useAction, useOperation } from "@/components/api/hooks";
import { RequireRole } from "@/components/people/require-role";
import { useProject } from "@/components/projects/use-project";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { CodeEditor } from "@/components/ui/code-editor";
import { EmptyState } from "@/components/ui/empty-state";
import { Page, PageHeader } from "@/components/ui/page";
import { QueryView } from "@/components/ui/query-view";
import { useDebounced } from "@/components/ui/use-debounced";
import { useShortcut } from "@/components/ui/use-shortcut";
import { useUrlState } from "@/components/ui/use-url-state";
import { previewPaste, saveFile } from "@/lib/files/contracts";
import { routes } from "@/lib/routes";
import { keepStructure } from "./keep-structure";
import { PastedFacts } from "./pasted-facts";
import { Placement, type Overrides } from "./placement";

export function PastePage() {
  return (
    <Page>
      <PageHeader
        title="Paste a document"
        description="An HL, a RES or a stage file, copied from a chat or a browser. You see what was read before anything is saved."
      />
      <RequireRole role="editor" to="add documents">
        <PasteForm />
      </RequireRole>
    </Page>
  );
}

function PasteForm() {
  const project = useProject().slug;
  const router = useRouter();
  const [text, setText] = useState("");
  const [overrides, setOverrides] = useState<Overrides>({
    task: useUrlState("task", "")[0] || undefined,
  });
  const [line, setLine] = useState<number>();
  const read = { text: useDebounced(text), overrides: useDebounced(overrides) };
  const preview = useOperation(
    previewPaste,
    { project, text: read.text, ...read.overrides, task: read.overrides.task?.trim() || undefined },
    { enabled: Boolean(read.text.trim()), keepPrevious: true, gcTime: 0 },
  );
  const save = useAction(saveFile, { inlineError: true });

  const isCurrent =
    read.text === text && read.overrides === overrides && !preview.isPlaceholderData && !preview.error;
  const ready = isCurrent && text.trim() && !save.isPending && !save.isSuccess ? preview.data : undefined;
  function submit() {
    if (!ready?.path) return;
    const { path, task, baseRevision, facts } = ready;
    save.mutate(
      { project, path, text, baseRevision, note: "Pasted" },
      {
        onSuccess: () => {
          toast.success("Saved", { description: path });
          router.push(
            task && facts.hypotheses?.length ? routes.task(project, task) : routes.file(project, path),
          );
        },
      },
    );
  }
  useShortcut("mod+enter", "Save the pasted document", submit);

  return (
    <div className="grid items-start gap-5 lg:grid-cols-2">
      <div
        className="min-w-0 lg:sticky lg:top-4"
        onPasteCapture={(event) => text.trim() || keepStructure(event, setText)}
      >
        <CodeEditor
          autoFocus
          label="Pasted text"
          language="markdown"
          value={text}
          onChange={setText}
          line={line}
          problems={
            (text &&
              preview.data?.facts.warnings.map((warning) => ({
                ...warning,
                severity: "warning" as const,
              }))) ||
            []
          }
          className="h-64 lg:h-[calc(100dvh-12rem)]"
        />
      </div>
      <div className="flex min-w-0 flex-col gap-4">
        {text.trim() ? (
          <QueryView query={preview}>
            {(found) => (
              <>
                <Placement found={found} overrides={overrides} onChange={setOverrides}>
                  <Button
                    variant="primary"
                    disabled={!ready?.path}
                    loading={save.isPending || save.isSuccess}
                    onClick={submit}
                  >
                    Save document
                  </Button>
                </Placement>
                {save.error && <Callout tone="danger">{save.error.message}</Callout>}
                <PastedFacts facts={found.facts} onLine={setLine} />
              </>
            )}
          </QueryView>
        ) : (
          <EmptyState icon={ClipboardPaste} title="Paste the text into the box">
            Its verdicts, decisions and configurations appear here, with a warning for each part that is too
            broken to read.
          </EmptyState>
        )}
      </div>
    </div>
  );
}
