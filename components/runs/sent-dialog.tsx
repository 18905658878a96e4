"use client";

import { CodeBlock } from "@/components/ui/code-block";
import { Dialog } from "@/components/ui/dialog";
import { QueryView } from "@/components/ui/query-view";
import type { ContextEntry } from "@/lib/runs/events";
import { plural } from "@/lib/core/text";
import { PaneHeading, useSent, type StageProps } from "./pane";

/** What an attempt was sent: one entry of its context, or all of its messages. */
export function SentDialog({
  opened,
  onClose,
  ...props
}: StageProps & { opened: ContextEntry | "messages"; onClose: () => void }) {
  const sent = useSent(props);
  const entry = opened === "messages" ? undefined : opened;
  return (
    <Dialog
      open
      onOpenChange={onClose}
      size="lg"
      title={entry ? (entry.path ?? entry.label) : "The exact messages"}
      description={
        entry
          ? `As the agent got it: ${plural(entry.characters, "character")}, about ${plural(entry.tokens, "token")}.`
          : "Everything that followed the system prompt."
      }
    >
      <QueryView query={sent}>
        {({ context, messages }) =>
          entry ? (
            <CodeBlock wrap code={context[props.attempt?.context.indexOf(entry) ?? 0]?.text ?? ""} />
          ) : (
            messages.map(({ role, content }, index) => (
              <div key={index}>
                <PaneHeading>{role}</PaneHeading>
                <CodeBlock wrap code={content} className="max-h-[55vh]" />
              </div>
            ))
          )
        }
      </QueryView>
    </Dialog>
  );
}
