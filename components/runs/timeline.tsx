"use client";

import type { ReactNode } from "react";
import { Status } from "@/components/ui/badge";
import { cn } from "@/components/ui/cn";
import { formatCost, formatDuration } from "@/components/ui/format";
import { useNow } from "@/components/ui/relative-time";
import { NumericHeads, Table, Td, Th, Tr } from "@/components/ui/table";
import { setUrlParams } from "@/components/ui/use-url-state";
import { spendOf, workTimeOf, type AttemptView, type RunView } from "@/lib/runs/view";
import { stageTitle } from "@/lib/swarms/stages";
import { formatNumber } from "@/lib/core/text";
import { attemptLabel } from "./attempt-tabs";
import { lookOf } from "./labels";
import { workAxis } from "./work-axis";

const BARS: Partial<Record<AttemptView["status"], string>> = {
  done: "bg-success",
  running: "bg-accent",
  failed: "bg-danger",
};

export function Timeline({ view }: { view: RunView }) {
  const now = useNow(1000);
  const all = view.stages.flatMap(({ attempts }) => attempts);
  const spanOf = ({ startedAt, endedAt }: AttemptView) => ({
    start: Date.parse(startedAt),
    end: endedAt ? Date.parse(endedAt) : now,
  });
  const place = workAxis(all.map(spanOf));

  const bars = (attempts: AttemptView[]) => (
    <Td className="w-full min-w-48 max-sm:hidden">
      <div aria-hidden className="relative h-2.5">
        {attempts.map((attempt) => {
          const { start, end } = spanOf(attempt);
          return (
            <div
              key={attempt.number}
              className={cn("absolute inset-y-0 min-w-1 rounded-sm", BARS[attempt.status] ?? "bg-faint")}
              style={{
                left: `${place(start) * 100}%`,
                width: `calc(${(place(end) - place(start)) * 100}% - 1px)`,
              }}
            />
          );
        })}
      </div>
    </Td>
  );

  return (
    <div className="flex flex-col gap-2">
      <Table label="Timeline" className="max-sm:text-xs max-sm:[&_:is(td,th)]:px-2">
        <thead>
          <tr>
            <Th>Stage</Th>
            <Th className="max-sm:hidden">At work</Th>
            <NumericHeads titles={["Time", "Input", "Cached", "Output", "Cost"]} />
          </tr>
        </thead>
        <tbody>
          {view.stages.flatMap((stage) => {
            const { label, ...look } = lookOf(stage.status, stage.waitingFor);
            return [
              <Tr key={stage.id}>
                <Td>
                  <Open stage={stage.id}>
                    <Status {...look}>
                      <span className="font-medium">{stageTitle(stage.id)}</span>{" "}
                      <span className="text-xs text-muted max-sm:sr-only">{label}</span>
                    </Status>
                  </Open>
                </Td>
                {bars(stage.attempts)}
                <Figures attempts={stage.attempts} now={now} />
              </Tr>,
              ...(stage.attempts.length > 1 ? stage.attempts : []).map((attempt) => (
                <Tr key={`${stage.id} ${attempt.number}`} className="text-xs text-muted">
                  <Td className="pl-8">
                    <Open stage={stage.id} attempt={attempt.number}>
                      {attemptLabel(attempt)}
                    </Open>
                  </Td>
                  {bars([attempt])}
                  <Figures attempts={[attempt]} now={now} />
                </Tr>
              )),
            ];
          })}
          <tr className="bg-subtle font-semibold">
            <Td>Whole run</Td>
            {bars([])}
            <Figures attempts={all} now={now} />
          </tr>
        </tbody>
      </Table>
      <p className="text-xs text-faint">
        Waits at gates are left out. Input, cached and output are tokens. Cost is an estimate from list
        prices, for models that have one.
      </p>
    </div>
  );
}

function Open({ stage, attempt, children }: { stage: string; attempt?: number; children: ReactNode }) {
  return (
    <button
      type="button"
      onClick={() =>
        setUrlParams({ view: null, stage, attempt: attempt ? `${attempt}` : null }, { push: true })
      }
      className="flex whitespace-nowrap stretched"
    >
      {children}
    </button>
  );
}

function Figures({ attempts, now }: { attempts: AttemptView[]; now: number }) {
  const { usage, tokens, cost } = spendOf(attempts);
  const figures = [
    attempts.length > 0 && formatDuration(workTimeOf(attempts, now)),
    ...[usage.input, usage.cached, usage.output].map((count) => tokens > 0 && formatNumber(count)),
    cost !== null && formatCost(cost),
  ];
  return figures.map((figure, index) => (
    <Td key={index} numeric>
      {figure || "–"}
    </Td>
  ));
}
