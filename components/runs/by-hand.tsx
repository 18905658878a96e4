"use client";

import Link from "next/link";
import { useAction } from "@/components/api/hooks";
import { useCan } from "@/components/people/me";
import { Button } from "@/components/ui/button";
import { CodeBlock } from "@/components/ui/code-block";
import { CopyButton } from "@/components/ui/copy-button";
import { Field } from "@/components/ui/field";
import { Textarea } from "@/components/ui/input";
import { QueryView } from "@/components/ui/query-view";
import { Segmented } from "@/components/ui/toggles";
import { useStored } from "@/components/ui/use-stored";
import { useUrlState } from "@/components/ui/use-url-state";
import { routes } from "@/lib/routes";
import { submitReply } from "@/lib/runs/contracts";
import { IN_EDITOR, type Message } from "@/lib/runs/schemas";
import { paragraphs } from "@/lib/swarms/compose/markdown";
import { PaneNote, useSent, type StageProps } from "./pane";

/** A chat has one box, so the system prompt and any earlier turns go in it too. */
const forNewChat = (system: string, messages: Message[]) =>
  paragraphs(
    system,
    ...messages.map(({ role, content }) =>
      role === "user" ? content : `# Your earlier reply\n\n${content}`,
    ),
  );

/** A stage whose reply comes from outside the board: a chat that a person carries the prompt to, or an editor. */
export function ByHand(props: StageProps) {
  const { run, stage, attempt } = props;
  const canReply = useCan("editor");
  const inEditor = (attempt?.model ?? run.model) === IN_EDITOR;
  const [reply, setReply] = useStored(`reply:${run.id}:${stage.id}`);
  const submit = useAction(submitReply, { inlineError: true, onSuccess: () => setReply(null) });
  if (!canReply) return <PaneNote>Waiting for the reply to be sent in.</PaneNote>;
  return (
    <form
      className="flex flex-col gap-4"
      onSubmit={(event) => {
        event.preventDefault();
        submit.mutate({ run: run.id, stage: stage.id, attempt: attempt?.number, text: reply ?? "" });
      }}
    >
      {inEditor ? (
        <PaneNote>
          This stage runs in {run.startedBy.name}’s editor, from{" "}
          <Link href={`${routes.swarmExport(run.project, run.swarm)}?report=on`} className="link">
            a bundle that reports to this board
          </Link>
          . Its output appears when the editor sends it.
        </PaneNote>
      ) : (
        <PromptToCopy {...props} />
      )}
      <Field
        label={inEditor ? "Or paste the reply here" : "2. Paste the reply"}
        error={submit.error?.message}
      >
        <Textarea
          value={reply ?? ""}
          onChange={(event) => setReply(event.target.value)}
          className="max-h-64 min-h-32 font-mono text-xs"
        />
      </Field>
      <Button
        type="submit"
        variant="primary"
        className="self-end"
        disabled={!reply?.trim()}
        loading={submit.isPending}
      >
        Submit the reply
      </Button>
    </form>
  );
}

function PromptToCopy(props: StageProps) {
  const [chat, setChat] = useUrlState("chat", "new", { allowed: ["new", "same"] });
  return (
    <QueryView query={useSent(props)}>
      {({ system, messages }) => {
        const continues = messages.length > 1 && chat === "same";
        const prompt = continues ? (messages.at(-1)?.content ?? "") : forNewChat(system, messages);
        return (
          <div className="flex flex-col gap-1.5">
            <div className="flex flex-wrap items-center justify-between gap-2">
              <p className="font-medium">
                1. Copy the prompt into {continues ? "the chat so far" : "a new chat"}
              </p>
              {messages.length > 1 && (
                <Segmented
                  label="Chat"
                  value={chat}
                  onChange={setChat}
                  className="h-7 text-xs"
                  options={[
                    { value: "new", label: "New chat" },
                    { value: "same", label: "Same chat" },
                  ]}
                />
              )}
            </div>
            <CodeBlock wrap code={prompt} className="max-h-32" />
            <CopyButton prominent text={prompt} label="Copy the prompt" className="self-end" />
          </div>
        );
      }}
    </QueryView>
  );
}
