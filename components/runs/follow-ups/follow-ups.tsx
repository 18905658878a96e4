"use client";

import { useState } from "react";
import { useCan } from "@/components/accounts/me";
import { useOperation, usePages } from "@/components/core/hooks";
import { useTask } from "@/components/projects/tasks/use-task";
import { useTaskInput } from "@/components/research/hypotheses/use-task-input";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/page";
import { QueryView } from "@/components/ui/query-view";
import { listFollowUps } from "@/lib/runs/follow-ups/contracts";
import { FollowUpItem } from "./follow-up-item";
import { QuestionForm } from "./question-form";

/** Few, because the matrix comes after them. */
const SHOWN = 2;

/** A task's follow-up questions in their order, and the box for the next. */
export function FollowUps() {
  const input = useTaskInput();
  const { answer, decision, iterations, documents } = useTask();
  const hasWork = answer || decision || iterations.some(({ state }) => state !== "planned");
  // A bare framing leaves nothing to ask about.
  const canAsk = useCan("editor") && (hasWork || documents.some(({ kind }) => kind === "source"));
  const [showsAll, setShowsAll] = useState(false);
  const latest = useOperation(listFollowUps, { ...input, limit: SHOWN });
  const all = usePages(listFollowUps, { ...input, limit: 20 }, { enabled: showsAll });
  if (!canAsk && !latest.error && !latest.data?.items.length) return null;

  const query = showsAll && (all.data || all.error) ? all : { ...latest, data: latest.data?.items };
  const hasEarlier = query === all ? all.hasNextPage : latest.data?.nextCursor;
  return (
    <section aria-label="Follow-up questions" className="print:hidden">
      <Card className="divide-y">
        {hasEarlier && (
          <div className="p-1">
            <Button
              variant="ghost"
              size="sm"
              loading={all.isFetching}
              onClick={() => (showsAll ? all.fetchNextPage() : setShowsAll(true))}
            >
              Show earlier questions
            </Button>
          </div>
        )}
        <QueryView query={query} loading={null}>
          {(items) =>
            items.toReversed().map((followUp) => <FollowUpItem key={followUp.path} {...followUp} />)
          }
        </QueryView>
        {canAsk && <QuestionForm lastModel={latest.data?.model} />}
      </Card>
    </section>
  );
}
