import { Callout } from "@/components/ui/callout";
import { CodeBlock } from "@/components/ui/code-block";
import { CopyButton } from "@/components/ui/copy-button";
import { Dialog, DialogCancel } from "@/components/ui/dialog";
import { formatDateTime } from "@/components/ui/format";

const ON_LOOPBACK = /^https?:\/\/(localhost|127\.0\.0\.1|\[::1\])[:/]/;

export interface Secret {
  title: string;
  description: string;
  value: string;
  /** Shell commands that put it to use. */
  usage?: string;
}

export const oneTimeLink = (
  title: string,
  { path, expiresAt }: { path: string; expiresAt: string },
): Secret => ({
  title,
  description: `Send it by chat or mail. It works once, for whoever has it, until ${formatDateTime(expiresAt)}.`,
  value: location.origin + path,
});

/** A token, link or key that the server will not give out again. */
export function ShownOnce({ secret, onClose }: { secret: Secret; onClose: () => void }) {
  return (
    <Dialog
      open
      onOpenChange={onClose}
      // As a form, it is not closed by a stray click.
      onSubmit={onClose}
      title={secret.title}
      description={`${secret.description} Copy it now: it is not shown again.`}
      footer={
        <>
          <DialogCancel>Done</DialogCancel>
          <CopyButton prominent text={secret.value} />
        </>
      }
    >
      <CodeBlock code={secret.value} wrap className="select-all" />
      {ON_LOOPBACK.test(secret.value) && (
        <Callout tone="warning" title="This link opens only on this machine">
          For a colleague, start the board with <code className="whitespace-nowrap">--host 0.0.0.0</code> or
          behind a proxy, and make the link at the address that they will use.
        </Callout>
      )}
      {secret.usage && (
        <div className="flex flex-col gap-1.5">
          <p className="text-muted">For the command line:</p>
          <CodeBlock code={secret.usage} />
        </div>
      )}
    </Dialog>
  );
}

/** For a dialog that makes a secret, which its page then shows. */
export interface SecretDialogProps {
  onClose: () => void;
  onCreated: (secret: Secret) => void;
}
