import { Trash2 } from "lucide-react";
import { Badge } from "@/components/ui/badge";
import { IconButton } from "@/components/ui/button";
import { FormDialog } from "@/components/ui/form-dialog";
import { SuggestionField } from "./composer";
import { takeAwaitedFocus } from "./focus";
import type { Held } from "@/components/runs/gates/gate-drafts";
import { MentionBox } from "./mention-box";
import { Quoted } from "./thread";

interface HeldCommentProps {
  project: string;
  comment: Held;
  onChange: (comment: Held) => void;
  onDiscard: () => void;
}

/** A comment held for a decision. Only its author sees it, and can reword it until it is sent. */
export function HeldComment({ project, comment, onChange, onDiscard }: HeldCommentProps) {
  return (
    <div
      id={comment.id}
      ref={takeAwaitedFocus}
      tabIndex={-1}
      role="group"
      aria-label="Held comment"
      className="flex scroll-mt-32 scroll-mb-56 flex-col gap-2 rounded-lg border border-dashed border-line-strong bg-subtle p-2.5 text-sm"
    >
      <div className="flex items-start gap-2">
        <Quoted text={comment.quote.text} />
        <Badge tone="warning" title="Only you see it until you decide">
          Held
        </Badge>
        <FormDialog
          danger
          size="sm"
          trigger={<IconButton icon={Trash2} label="Discard this comment" className="-my-1" />}
          title="Discard this comment?"
          submitLabel="Discard"
          onSubmit={onDiscard}
        />
      </div>
      <MentionBox
        project={project}
        name={comment.id}
        label="Your held comment"
        value={comment.text}
        onChange={(text) => onChange({ ...comment, text })}
      />
      {comment.suggestion !== undefined && (
        <SuggestionField
          value={comment.suggestion}
          onChange={(suggestion) => onChange({ ...comment, suggestion })}
        />
      )}
    </div>
  );
}
