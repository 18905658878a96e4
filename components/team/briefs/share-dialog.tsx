import { useMutation } from "@tanstack/react-query";
import { useEffect, useState } from "react";
import type { SecretDialogProps } from "@/components/accounts/shown-once";
import { api, useAction } from "@/components/core/hooks";
import { Choice } from "@/components/ui/choice";
import { FormDialog } from "@/components/ui/form-dialog";
import { formatDateTime } from "@/components/ui/format";
import { QueryView } from "@/components/ui/query-view";
import { isAppError } from "@/lib/core/errors";
import { plural } from "@/lib/core/text";
import { DEFAULT_LINK_DAYS, previewShare, shareBrief } from "@/lib/team/briefs/contracts";

const LIFETIMES = [1, 7, 30, 90, 365].map((days) => [days, `After ${plural(days, "day")}`] as const);

type ShareDialogProps = SecretDialogProps & { project: string; task: string };

export function ShareDialog({ project, task, onClose, onCreated }: ShareDialogProps) {
  const [days, setDays] = useState<number>(DEFAULT_LINK_DAYS);
  // Not a query, which would be fetched again when the task changes, and replace the page that was just read.
  const {
    data,
    error,
    mutate: refetch,
  } = useMutation({ mutationFn: () => api.call(previewShare, { project, task }) });
  useEffect(() => refetch(), [refetch]);
  const share = useAction(shareBrief, {
    inlineError: true,
    // A preview that has grown too old is replaced, to be read again.
    onError: (error) => isAppError(error, "invalid") && refetch(),
    onSuccess: ({ path, expiresAt }) =>
      onCreated({
        title: "Your link",
        description: `Anyone who has it can read this copy until ${formatDateTime(expiresAt)}.`,
        value: location.origin + path,
      }),
  });
  return (
    <FormDialog
      open
      onOpenChange={onClose}
      size="lg"
      title="Share the brief"
      description="Anyone with the link sees exactly this page, without an account. Later changes to the task do not reach it."
      submitLabel="Create link"
      disabled={!data}
      onSubmit={() => data && share.mutateAsync({ project, task, ...data, days })}
    >
      <Choice label="Expires" value={days} onChange={setDays} options={LIFETIMES} className="w-44" />
      <QueryView query={{ data, error, refetch }}>
        {({ html }) => (
          <iframe
            title="What the link shows"
            sandbox="allow-popups allow-popups-to-escape-sandbox"
            // In a frame without an address, a link within the page would lead to the app's.
            srcDoc={html.replaceAll('<a href="#', '<a href="about:srcdoc#')}
            className="h-[48vh] w-full rounded-lg border"
          />
        )}
      </QueryView>
    </FormDialog>
  );
}
