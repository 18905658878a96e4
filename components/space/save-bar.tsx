"use client";

import { Undo2 } from "lucide-react";
import { toast } from "sonner";
import { useAction } from "@/components/api/hooks";
import { FileDiffs } from "@/components/files/file-diffs";
import { Button } from "@/components/ui/button";
import { FormDialog } from "@/components/ui/form-dialog";
import { saveSpace } from "@/lib/space/contracts";
import { plural } from "@/lib/text";
import type { SpaceDraft } from "./use-space-draft";

export function SaveBar({ draft }: { draft: SpaceDraft }) {
  const save = useAction(saveSpace, {
    inlineError: true,
    onSuccess() {
      draft.discard();
      toast.success("Written to the stage files");
    },
  });

  return (
    <div
      role="region"
      aria-label="Unsaved edits"
      className="floating sticky bottom-4 z-20 mx-auto flex flex-wrap items-center justify-center gap-2 rounded-lg py-2 pr-2 pl-4"
    >
      <span className="mr-2">{plural(draft.toSave.edits.length, "unsaved edit")}</span>
      <Button variant="ghost" icon={Undo2} onClick={draft.undo}>
        Undo
      </Button>
      <Button variant="ghost" onClick={draft.discard}>
        Discard
      </Button>
      <FormDialog
        trigger={<Button variant="primary">Review and save</Button>}
        size="lg"
        title="Write to the stage files"
        description="Each file gets a new revision. Only these lines change."
        submitLabel="Save"
        onSubmit={() => save.mutateAsync(draft.toSave)}
      >
        <FileDiffs files={draft.files} />
      </FormDialog>
    </div>
  );
}
