"use client";

import { useDraft } from "@/components/core/drafts/use-draft";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { CodeBlock } from "@/components/ui/code-block";
import { submittedFile } from "@/lib/runs/machine/tidy-reply";
import { stageTitle } from "@/lib/swarms/stages";
import type { StageProps } from "./pane";

interface ReplyDraft {
  text: string;
  /** The attempt whose prompt it answers. */
  attempt?: number;
}

export const useReplyDraft = ({ run, stage }: StageProps) =>
  useDraft<ReplyDraft>(`reply:${run.id}:${stage.id}`, `Reply for ${stageTitle(stage.id)} of ${run.task}`);

/** What the reader had pasted when someone else replied first, or cancelled the run. */
export function UnsentReply(props: StageProps) {
  const [draft, setDraft] = useReplyDraft(props);
  // The run's log can show the reader's own reply before the request that sent it has returned.
  if (!draft || props.stage.attempts.some(({ output }) => output === submittedFile(draft.text))) return null;
  return (
    <section aria-label="Your unsent reply" className="flex flex-col gap-1.5">
      <Callout
        tone="warning"
        className="py-1.5"
        action={
          <Button size="sm" onClick={() => setDraft(undefined)}>
            Discard
          </Button>
        }
      >
        This stage moved on before you sent your reply. Here it is, to copy.
      </Callout>
      <CodeBlock wrap code={draft.text} className="max-h-40" />
    </section>
  );
}
