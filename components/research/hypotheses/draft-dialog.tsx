import { useState, type ComponentProps } from "react";
import { useDraft } from "@/components/core/drafts/use-draft";
import { useTask } from "@/components/projects/tasks/use-task";
import { Button } from "@/components/ui/button";
import { FormDialog } from "@/components/ui/form-dialog";
import { isAppError } from "@/lib/core/errors";

/**
 * A dialog's fields, kept as a draft from the first change until they are sent or discarded. `initial` counts as it
 * is when the dialog opens, so its `basedOn` is what the person saw then.
 */
export function useDialogDraft<Fields extends { text: string }>(
  subject: string,
  label: string,
  initial: Fields,
) {
  const task = useTask();
  const [draft, setDraft] = useDraft<Fields>(`task:${task.id}:${subject}`, `${label} in ${task.key}`);
  const [untouched, setUntouched] = useState(initial);
  const fields = draft ?? untouched;
  return {
    fields,
    isKept: draft !== undefined,
    change: (changes: Partial<Fields>) => setDraft((latest = untouched) => ({ ...latest, ...changes })),
    discard() {
      setUntouched(initial);
      setDraft(undefined);
    },
  };
}

interface Props extends Omit<ComponentProps<typeof FormDialog>, "open" | "onOpenChange"> {
  draft: { isKept: boolean; discard: () => void; change: (changes: object) => void };
  onClose: () => void;
}

/** A refusal for an unseen change quotes that change, so the next attempt is based on it. */
export function DraftDialog({ draft, onSubmit, onClose, submitLabel, children, ...props }: Props) {
  const [isWarned, setWarned] = useState(false);

  async function submit() {
    try {
      await onSubmit();
      draft.discard();
    } catch (error) {
      const { basedOn } = (isAppError(error, "conflict") ? (error.details ?? {}) : {}) as {
        basedOn?: unknown;
      };
      if (basedOn) draft.change({ basedOn });
      setWarned(!!basedOn);
      throw error;
    }
  }

  return (
    <FormDialog
      {...props}
      open
      onOpenChange={onClose}
      onSubmit={submit}
      submitLabel={isWarned ? `${submitLabel} anyway` : submitLabel}
    >
      {children}
      {draft.isKept && (
        <p className="-my-1 flex items-center justify-between gap-2 text-xs text-muted">
          Kept as a draft until you send it.
          <Button
            variant="ghost"
            size="sm"
            onClick={() => {
              draft.discard();
              onClose();
            }}
          >
            Discard draft
          </Button>
        </p>
      )}
    </FormDialog>
  );
}
