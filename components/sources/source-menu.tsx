import { Ellipsis, FileUp, Flag, FlagOff, History, Pencil, RotateCw, Trash2 } from "lucide-react";
import { useRef, useState } from "react";
import { useCan } from "@/components/accounts/me";
import { useDraft } from "@/components/core/drafts/use-draft";
import { useAction } from "@/components/core/hooks";
import { useSeen } from "@/components/core/use-seen";
import { IconButton } from "@/components/ui/button";
import { FormDialog } from "@/components/ui/form-dialog";
import { InputField, TextareaField } from "@/components/ui/input-field";
import { Menu, MenuItem } from "@/components/ui/menu";
import { isAppError } from "@/lib/core/errors";
import { routes } from "@/lib/core/routes";
import {
  disputeSource,
  refreshSource,
  removeSource,
  renameSource,
  type Source,
} from "@/lib/sources/contracts";
import { describeOutcome } from "@/lib/sources/send-source";
import { toast } from "@/components/ui/toast";
import { FilePicker, readPickedFile } from "./file-picker";
import { useAdditions } from "./use-additions";

interface SourceMenuProps {
  project: string;
  task: string;
  source: Source;
  onRemoved?: () => void;
}

export const historyOf = (project: string, { path }: Source) => `${routes.file(project, path)}?view=history`;

const seen = ({ project, task, source }: SourceMenuProps) => ({
  project,
  task,
  source: source.id,
  baseRevision: source.revision,
});

export function SourceMenu(props: SourceMenuProps) {
  const { project, task, source } = props;
  const canEdit = useCan("editor");
  const [dialog, setDialog] = useState<keyof typeof DIALOGS>();
  const Open = dialog && DIALOGS[dialog];
  const picker = useRef<HTMLInputElement>(null);
  const { add } = useAdditions(project);
  const withdraw = useAction(disputeSource, { done: `${source.id} is no longer disputed` });
  const refresh = useRefresh();
  const replaces = { source: source.id, baseRevision: source.revision };
  const replace = (files: File[]) =>
    add(
      files.map((file) => ({
        task,
        name: file.name,
        input: async () => ({ file: await readPickedFile(file), replaces }),
      })),
    );

  return (
    <>
      <Menu
        trigger={
          <IconButton icon={Ellipsis} label={`Actions for ${source.id}`} loading={refresh.isPending} />
        }
      >
        <MenuItem icon={History} href={historyOf(project, source)}>
          Revisions
        </MenuItem>
        {canEdit && (
          <>
            {source.url && (
              <MenuItem icon={RotateCw} onSelect={() => refresh.mutate(seen(props))}>
                Refresh
              </MenuItem>
            )}
            <MenuItem icon={FileUp} onSelect={() => picker.current?.click()}>
              Replace with a newer file…
            </MenuItem>
            <MenuItem icon={Pencil} onSelect={() => setDialog("rename")}>
              Rename…
            </MenuItem>
            <MenuItem icon={Flag} onSelect={() => setDialog("dispute")}>
              {source.disputed ? "Change the dispute…" : "Mark as disputed…"}
            </MenuItem>
            {source.disputed && (
              <MenuItem icon={FlagOff} onSelect={() => withdraw.mutate({ ...seen(props), reason: null })}>
                Withdraw the dispute
              </MenuItem>
            )}
            <MenuItem danger icon={Trash2} onSelect={() => setDialog("remove")}>
              Remove…
            </MenuItem>
          </>
        )}
      </Menu>
      {canEdit && <FilePicker ref={picker} aria-label={`Newer file for ${source.id}`} onPick={replace} />}
      {Open && <Open {...props} onClose={() => setDialog(undefined)} />}
    </>
  );
}

function useRefresh() {
  const refresh = useAction(refreshSource, {
    onSuccess: (stored) => toast.success(`${stored.source.id} ${describeOutcome(stored)}`),
    onError(error, input) {
      const isDoubted = isAppError(error) && (error.details as { doubt?: string } | undefined)?.doubt;
      const anyway = {
        label: "Store it anyway",
        onClick: (): void => refresh.mutate({ ...input, force: true }),
      };
      toast.error(error.message, {
        duration: Infinity,
        closeButton: true,
        action: isDoubted ? anyway : undefined,
      });
    },
  });
  return refresh;
}

type DialogProps = SourceMenuProps & { onClose: () => void };

function useBase(props: DialogProps) {
  const { seen: source, onError } = useSeen(props.source);
  return { source, base: seen({ ...props, source }), onError };
}

function Rename(props: DialogProps) {
  const { source, base, onError } = useBase(props);
  const [title, setTitle] = useState(source.title);
  const rename = useAction(renameSource, { onError });
  return (
    <FormDialog
      open
      onOpenChange={props.onClose}
      title={`Rename ${source.id}`}
      description={source.title}
      submitLabel="Rename"
      disabled={!title.trim()}
      onSubmit={() => rename.mutateAsync({ ...base, title })}
    >
      <InputField label="Title" maxLength={300} value={title} onChange={setTitle} />
    </FormDialog>
  );
}

function Dispute(props: DialogProps) {
  const { source, base, onError } = useBase(props);
  const [draft, setDraft] = useDraft(
    `source-dispute:${base.project}:${base.task}:${source.id}`,
    `Why ${source.id} of ${base.task} is disputed`,
  );
  const dispute = useAction(disputeSource, { onError, onSuccess: () => setDraft(undefined) });
  return (
    <FormDialog
      open
      onOpenChange={props.onClose}
      title={`Dispute ${source.id}`}
      description="Hypotheses that rest on it are flagged, and agents are told your reason."
      submitLabel="Mark as disputed"
      cancelLabel="Close"
      disabled={!draft?.trim()}
      onSubmit={() => dispute.mutateAsync({ ...base, reason: draft ?? "" })}
    >
      <TextareaField
        label="Reason"
        hint={source.disputed && `It replaces this one: ${source.disputed}`}
        maxLength={2000}
        value={draft ?? ""}
        onChange={setDraft}
      />
    </FormDialog>
  );
}

function Remove(props: DialogProps) {
  const { source, base, onError } = useBase(props);
  const remove = useAction(removeSource, {
    onError,
    done: `Removed ${source.id}`,
    onSuccess: props.onRemoved,
  });
  return (
    <FormDialog
      open
      danger
      onOpenChange={props.onClose}
      title={`Remove ${source.id}, ${source.title}?`}
      description="Its citations will no longer be found. The task’s activity leads to its revisions, from where it can be restored."
      submitLabel="Remove"
      onSubmit={() => remove.mutateAsync(base)}
    />
  );
}

const DIALOGS = { rename: Rename, dispute: Dispute, remove: Remove };
