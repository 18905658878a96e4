import { TextareaField } from "@/components/ui/input-field";
import type { SeenHypothesis } from "@/lib/research/hypotheses/contracts";
import { DraftDialog, useDialogDraft } from "./draft-dialog";

interface Props {
  /** Also tells its draft from the task's others. */
  title: string;
  description?: string;
  submitLabel: string;
  /** The hypothesis whose statement it starts from. */
  from?: SeenHypothesis;
  onSubmit: (statement: string, basedOn?: SeenHypothesis) => Promise<unknown>;
  onClose: () => void;
}

export const StatementField = ({ value, onChange }: { value: string; onChange: (value: string) => void }) => (
  <TextareaField
    label="Statement"
    hint="A claim that research could confirm or refute."
    required
    maxLength={2000}
    value={value}
    onChange={onChange}
  />
);

export function StatementDialog({ from, onSubmit, ...props }: Props) {
  const draft = useDialogDraft(props.title, props.title, { text: from?.statement ?? "", basedOn: from });
  const { text, basedOn } = draft.fields;
  return (
    <DraftDialog draft={draft} onSubmit={() => onSubmit(text, basedOn)} {...props}>
      <StatementField value={text} onChange={(text) => draft.change({ text })} />
    </DraftDialog>
  );
}
