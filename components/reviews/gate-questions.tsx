"use client";

import { MessageCircleQuestion } from "lucide-react";
import { InlineMarkdown } from "@/components/markdown/markdown";
import { Field } from "@/components/ui/field";
import { Textarea } from "@/components/ui/input";
import { useStored } from "@/components/ui/use-stored";
import { plural } from "@/lib/text";
import type { GateProps } from "./gate";

/** The agent's questions with what has been typed for each, which the browser keeps until the gate is decided. */
export function useAnswers({ run, stage, attempt }: GateProps) {
  const [stored, store] = useStored(`answers:${run.id}:${stage.id}`);
  const typed = new Map(JSON.parse(stored ?? "[]") as [string, string][]);
  const all = attempt.questions.map((question) => ({ question, answer: typed.get(question) ?? "" }));
  return {
    all,
    given: all.filter(({ answer }) => answer.trim()),
    set: (question: string, answer: string) => store(JSON.stringify([...typed.set(question, answer)])),
    clear: () => store(null),
  };
}

export function GateQuestions({ asker, answers }: { asker: string; answers: ReturnType<typeof useAnswers> }) {
  const { all, given, set } = answers;
  if (!all.length) return null;
  return (
    <details className="group rounded-lg bg-info-soft">
      <summary className="flex items-center gap-2.5 rounded-lg px-3 py-1.5">
        <MessageCircleQuestion className="text-info" />
        <span className="grow font-medium">
          The {asker} has {plural(all.length, "question")}
        </span>
        <span className="text-xs text-info group-open:hidden">
          {given.length ? `${given.length} answered` : "Answer"}
        </span>
        <span className="text-xs text-info not-group-open:hidden">Hide</span>
      </summary>
      <div className="flex flex-col gap-2.5 px-3 pt-1 pb-3 [&_label]:font-normal">
        {all.map(({ question, answer }) => (
          <Field key={question} label={<InlineMarkdown text={question} />}>
            <Textarea
              value={answer}
              onChange={({ target }) => set(question, target.value)}
              className="min-h-8"
            />
          </Field>
        ))}
        <p className="text-xs text-muted">Answers are sent when you approve or request changes.</p>
      </div>
    </details>
  );
}
