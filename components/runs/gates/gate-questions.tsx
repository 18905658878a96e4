"use client";

import { MessageCircleQuestion, UserRoundPlus } from "lucide-react";
import { useAction } from "@/components/core/hooks";
import { InlineMarkdown } from "@/components/markdown/markdown";
import { useCan, useMe } from "@/components/accounts/me";
import { Button } from "@/components/ui/button";
import { Menu, MenuItem } from "@/components/ui/menu";
import { handOverQuestion, type ThreadView } from "@/lib/team/comments/contracts";
import { plural } from "@/lib/core/text";
import type { GateProps } from "./gate-props";
import { useAnswers } from "./gate-drafts";
import { MentionBox, usePeople } from "@/components/team/comments/mention-box";
import type { Subject } from "@/components/team/comments/subject";
import { Thread } from "@/components/team/comments/thread";

export const QUESTIONS_ID = "gate-questions";

/** The agent's questions. One that a revision no longer asks stays for as long as an answer to it is unsent. */
export function GateQuestions({
  subject,
  threads,
  ...props
}: GateProps & { subject: Subject; threads: ThreadView[] }) {
  const { run, stage, attempt } = props;
  const canReview = useCan("reviewer");
  const [answers, setAnswers] = useAnswers(props);
  const questions = [...new Set([...attempt.questions, ...answers.map(({ question }) => question)])];
  if (!questions.length) return null;

  const answerTo = (asked: string) => answers.find(({ question }) => question === asked)?.answer ?? "";
  const write = (asked: string, text: string) =>
    setAnswers(
      questions.map((question) => ({ question, answer: question === asked ? text : answerTo(question) })),
    );
  return (
    <div
      id={QUESTIONS_ID}
      tabIndex={-1}
      role="group"
      aria-label="Questions"
      className="flex scroll-mt-32 flex-col gap-3 rounded-lg bg-info-soft p-3"
    >
      <p className="flex flex-wrap items-center gap-x-2.5">
        <MessageCircleQuestion className="text-info" />
        <span className="grow font-medium">
          The {stage.mindset} has {plural(questions.length, "question")}
        </span>
        {canReview && (
          <span className="text-xs text-muted">
            Your answers go with {stage.item ? "a comment or a request for changes" : "your decision"}.
          </span>
        )}
      </p>
      {questions.map((question) => {
        const thread =
          attempt.questions.includes(question) && threads.find((one) => one.question === question);
        return (
          <div key={question} className="flex flex-col gap-1.5">
            <div className="flex items-start gap-2">
              <p className="min-w-0 grow wrap-anywhere">
                <InlineMarkdown text={question} />
              </p>
              {canReview && attempt.questions.includes(question) && (
                <HandOver {...props} question={question} assigneeId={thread ? thread.assigneeId : null} />
              )}
            </div>
            {canReview && (!thread || answerTo(question)) && (
              <MentionBox
                project={run.project}
                name={`answer:${question}`}
                label={question}
                placeholder="Your answer"
                value={answerTo(question)}
                onChange={(text) => write(question, text)}
              />
            )}
            {thread && <Thread subject={subject} thread={thread} withoutQuestion />}
          </div>
        );
      })}
    </div>
  );
}

function HandOver({
  run,
  stage,
  question,
  assigneeId,
}: GateProps & { question: string; assigneeId: string | null }) {
  const me = useMe();
  const handOver = useAction(handOverQuestion);
  const others = usePeople(run.project).filter(
    ({ id, role }) => role !== "viewer" && id !== me.id && id !== assigneeId,
  );
  if (!others.length) return null;
  return (
    <Menu
      trigger={
        <Button variant="ghost" size="sm" icon={UserRoundPlus} className="-my-1">
          <span className="max-sm:sr-only">{assigneeId ? "Ask someone else" : "Ask a teammate"}</span>
        </Button>
      }
    >
      {others.map(({ id, name }) => (
        <MenuItem
          key={id}
          onSelect={() => handOver.mutate({ run: run.id, stage: stage.id, question, to: id })}
        >
          {name}
        </MenuItem>
      ))}
    </Menu>
  );
}
