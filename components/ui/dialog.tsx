import { X } from "lucide-react";
import { Dialog as Primitive } from "radix-ui";
import type { KeyboardEvent, ReactElement, ReactNode } from "react";
import { Button } from "./button";
import { cn } from "./cn";
import { useReturnFocus } from "./use-return-focus";

const WIDTHS = { sm: "max-w-sm", md: "max-w-lg", lg: "max-w-3xl", xl: "max-w-6xl" };

export interface DialogProps {
  open?: boolean;
  onOpenChange?: (open: boolean) => void;
  trigger?: ReactElement;
  title: ReactNode;
  description?: ReactNode;
  size?: keyof typeof WIDTHS;
  footer?: ReactNode;
  /** Makes the dialog a form, sent by a submit button or Cmd/Ctrl+Enter. */
  onSubmit?: () => void;
  children?: ReactNode;
}

export const DialogOverlay = () => (
  <Primitive.Overlay className="fixed inset-0 z-50 bg-black/35 dark:bg-black/60" />
);

function submitOnModEnter(event: KeyboardEvent<HTMLFormElement>) {
  if (event.key !== "Enter" || !(event.metaKey || event.ctrlKey)) return;
  event.preventDefault();
  event.currentTarget.querySelector<HTMLButtonElement>("[type=submit]")?.click();
}

export function Dialog({
  open,
  onOpenChange,
  trigger,
  title,
  description,
  size = "md",
  footer,
  onSubmit,
  children,
}: DialogProps) {
  const body = (
    <>
      {children && (
        <div className="flex min-h-0 flex-col gap-4 overflow-y-auto px-5 pt-1 pb-5 *:shrink-0">
          {children}
        </div>
      )}
      {footer && (
        <div className="flex flex-wrap items-center justify-end gap-2 rounded-b-xl border-t bg-subtle px-5 py-3">
          {footer}
        </div>
      )}
    </>
  );
  return (
    <Primitive.Root open={open} onOpenChange={onOpenChange}>
      {trigger && <Primitive.Trigger asChild>{trigger}</Primitive.Trigger>}
      <Primitive.Portal>
        <DialogOverlay />
        <Primitive.Content
          {...useReturnFocus()}
          {...(!description && { "aria-describedby": undefined })}
          // A stray click must not throw away what was typed.
          onInteractOutside={(event) => onSubmit && event.preventDefault()}
          className={cn(
            "floating fixed inset-x-3 top-3 mx-auto flex max-h-[calc(100dvh-1.5rem)] flex-col rounded-xl sm:top-[9vh] sm:max-h-[84vh]",
            WIDTHS[size],
          )}
        >
          <div className="px-5 pt-4 pr-12 pb-3">
            <Primitive.Title className="text-base font-semibold wrap-anywhere">{title}</Primitive.Title>
            {description && (
              <Primitive.Description className="mt-0.5 text-muted">{description}</Primitive.Description>
            )}
          </div>
          {onSubmit ? (
            <form
              className="flex min-h-0 flex-col"
              onKeyDown={submitOnModEnter}
              onSubmit={(event) => {
                event.preventDefault();
                event.stopPropagation();
                onSubmit();
              }}
            >
              {body}
            </form>
          ) : (
            body
          )}
          <Primitive.Close asChild>
            <Button
              variant="ghost"
              size="sm"
              icon={X}
              aria-label="Close"
              className="absolute top-3.5 right-3.5 w-7 px-0"
            />
          </Primitive.Close>
        </Primitive.Content>
      </Primitive.Portal>
    </Primitive.Root>
  );
}

export function DialogCancel({ children = "Cancel" }: { children?: ReactNode }) {
  return (
    <Primitive.Close asChild>
      <Button variant="ghost">{children}</Button>
    </Primitive.Close>
  );
}
