import { useState } from "react";
import { messageOf } from "@/lib/core/errors";
import { Button } from "./button";
import { Callout } from "./callout";
import { Dialog, DialogCancel, type DialogProps } from "./dialog";
import { keepInView } from "./keep-in-view";

interface FormDialogProps extends Omit<DialogProps, "footer" | "onSubmit"> {
  submitLabel: string;
  /** For a question in which "Cancel" could mean either answer. */
  cancelLabel?: string;
  danger?: boolean;
  disabled?: boolean;
  /** The dialog closes when this resolves, and shows the error if it rejects. */
  onSubmit: () => unknown;
}

/** A dialog with one action: a form to fill in, or a question to confirm. */
export function FormDialog({
  submitLabel,
  cancelLabel,
  danger,
  disabled,
  onSubmit,
  open,
  onOpenChange,
  children,
  ...props
}: FormDialogProps) {
  const [ownOpen, setOwnOpen] = useState(false);
  const [pending, setPending] = useState(false);
  const [error, setError] = useState<string>();

  function setOpen(next: boolean) {
    setOwnOpen(next);
    setError(undefined);
    onOpenChange?.(next);
  }

  async function submit() {
    setPending(true);
    setError(undefined);
    try {
      await onSubmit();
      setOpen(false);
    } catch (cause) {
      setError(messageOf(cause));
    }
    setPending(false);
  }

  return (
    <Dialog
      {...props}
      open={open ?? ownOpen}
      onOpenChange={setOpen}
      onSubmit={submit}
      footer={
        <>
          <DialogCancel>{cancelLabel}</DialogCancel>
          <Button type="submit" variant={danger ? "danger" : "primary"} loading={pending} disabled={disabled}>
            {submitLabel}
          </Button>
        </>
      }
    >
      {(children || error) && (
        <>
          {children}
          {error && (
            <div ref={keepInView}>
              <Callout tone="danger">{error}</Callout>
            </div>
          )}
        </>
      )}
    </Dialog>
  );
}
