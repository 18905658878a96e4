"use client";

import { useMutation, useQueryClient } from "@tanstack/react-query";
import { Replace } from "lucide-react";
import type { KeyboardEvent } from "react";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { Field } from "@/components/ui/field";
import { Textarea } from "@/components/ui/input";
import { useStored } from "@/components/ui/use-stored";
import { listThreads } from "@/lib/reviews/contracts";
import { MentionBox } from "./mention-box";

interface Said {
  body: string;
  suggestion?: string;
}

interface ComposerProps {
  project: string;
  /** What is typed is kept under this name until it is sent. */
  draftKey: string;
  initial?: string;
  placeholder: string;
  submitLabel: string;
  /** The passage's Markdown, if an edit to it can be suggested. */
  source?: string | null;
  onSubmit: (said: Said) => Promise<unknown>;
  /** Given for a box that was opened on purpose, which then takes the focus. */
  onClose?: () => void;
}

export function Composer({
  project,
  draftKey,
  initial = "",
  placeholder,
  submitLabel,
  source,
  onSubmit,
  onClose,
}: ComposerProps) {
  const queries = useQueryClient();
  const [typed, setBody] = useStored(draftKey);
  const [suggestion, setSuggestion] = useStored(`${draftKey}:suggestion`);
  const body = typed ?? initial;
  const suggests = suggestion !== null && suggestion !== source;
  const ready = body.trim() !== "" || suggests;

  function close() {
    setBody(null);
    setSuggestion(null);
    onClose?.();
  }

  const send = useMutation({
    mutationFn: () => onSubmit({ body, suggestion: suggests ? suggestion : undefined }),
    onSuccess: () => queries.invalidateQueries({ queryKey: [listThreads.name] }).then(close),
  });

  function onKeyDown(event: KeyboardEvent) {
    if (event.key === "Escape" && !ready && !event.defaultPrevented) close();
    if (event.key !== "Enter" || !(event.metaKey || event.ctrlKey)) return;
    event.stopPropagation();
    if (ready && !send.isPending) send.mutate();
  }

  return (
    <div className="flex flex-col gap-2" onKeyDown={onKeyDown}>
      <MentionBox
        project={project}
        label={placeholder}
        value={body}
        onChange={setBody}
        autoFocus={onClose !== undefined}
      />
      {suggestion !== null && (
        <Field
          label="Replace the passage with"
          hint="Markdown. Leave it empty to suggest deleting the passage."
        >
          <Textarea
            autoFocus
            value={suggestion}
            onChange={(event) => setSuggestion(event.target.value)}
            className="min-h-8 font-mono text-xs"
          />
        </Field>
      )}
      {send.error && <Callout tone="danger">{send.error.message}</Callout>}
      {(ready || onClose || suggestion !== null) && (
        <div className="flex flex-wrap justify-end gap-1.5">
          {source && (
            <Button
              variant="ghost"
              size="sm"
              icon={Replace}
              className="mr-auto"
              onClick={() => setSuggestion(suggestion === null ? source : null)}
            >
              {suggestion === null ? "Suggest an edit" : "Drop the edit"}
            </Button>
          )}
          <Button variant="ghost" size="sm" onClick={close}>
            Cancel
          </Button>
          <Button size="sm" disabled={!ready} loading={send.isPending} onClick={() => send.mutate()}>
            {submitLabel}
          </Button>
        </div>
      )}
    </div>
  );
}
