import { useState, type KeyboardEvent } from "react";
import { useDraft } from "@/components/core/drafts/use-draft";
import { useAction, useOperation } from "@/components/core/hooks";
import { useTaskInput } from "@/components/research/hypotheses/use-task-input";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { Textarea } from "@/components/ui/input";
import { listModels } from "@/lib/runs/contracts";
import { askFollowUp, MAX_QUESTION } from "@/lib/runs/follow-ups/contracts";
import type { Budget } from "@/lib/runs/schemas";
import { formatNumber } from "@/lib/core/text";
import { BudgetFields } from "../budget";
import { modelLabel } from "../labels";
import { defaultModel, ModelPicker } from "../model-picker";

/** `lastModel` is the task's: null if it has had none, and undefined until that is known. */
export function QuestionForm({ lastModel }: { lastModel?: string | null }) {
  const input = useTaskInput();
  const [question = "", setQuestion] = useDraft(
    `follow-up:${input.project}:${input.task}`,
    `A follow-up question on ${input.task}`,
  );
  const [chosen, setChosen] = useState<string>();
  const [budget, setBudget] = useState<Budget>({ tokens: null, cost: null });
  const [isChoosing, setChoosing] = useState(false);
  const isTyped = question.trim() !== "";
  // Listing models asks every provider, so it waits until there is a question.
  const offer = useOperation(
    listModels,
    { project: input.project },
    { enabled: isTyped && lastModel === null },
  );
  const model = chosen ?? lastModel ?? (offer.data || offer.error ? defaultModel(offer.data) : undefined);
  const ask = useAction(askFollowUp, {
    inlineError: true,
    // What was typed while the request was under way stays.
    onSuccess: (_, sent) => setQuestion((latest) => (latest === sent.question ? undefined : latest)),
  });
  const isTooLong = question.trim().length > MAX_QUESTION;
  const isReady = isTyped && model && !isTooLong;

  function submit(event: { preventDefault(): void }) {
    event.preventDefault();
    if (isReady && !ask.isPending) ask.mutate({ ...input, question, model, budget });
  }

  function onKeyDown(event: KeyboardEvent) {
    if (event.key === "Enter" && !event.shiftKey && !event.nativeEvent.isComposing) submit(event);
  }

  return (
    <form onSubmit={submit} className="flex flex-col gap-2 p-2">
      <div className="flex items-end gap-2">
        <Textarea
          aria-label="Ask a follow-up question"
          placeholder="Ask a follow-up question…"
          rows={1}
          enterKeyHint="send"
          value={question}
          onChange={({ target }) => setQuestion(target.value)}
          onKeyDown={onKeyDown}
          className="min-h-8 resize-none py-[5px]"
        />
        <Button type="submit" disabled={!isReady} loading={ask.isPending}>
          Ask
        </Button>
      </div>
      {isTyped && model && (
        <p className="px-1 text-xs wrap-anywhere text-muted">
          Answered from this task’s files, without a new iteration. Model:{" "}
          <button
            type="button"
            aria-expanded={isChoosing}
            onClick={() => setChoosing(!isChoosing)}
            className="link"
          >
            {modelLabel(model)}
          </button>
        </p>
      )}
      {isTyped && model && isChoosing && (
        <div className="grid gap-3 p-1 lg:grid-cols-2">
          <ModelPicker project={input.project} value={model} onChange={setChosen} notInEditor />
          <BudgetFields value={budget} onChange={setBudget} />
        </div>
      )}
      {isTooLong && (
        <Callout tone="danger">A question may have {formatNumber(MAX_QUESTION)} characters.</Callout>
      )}
      {ask.error && isTyped && <Callout tone="danger">{ask.error.message}</Callout>}
    </form>
  );
}
