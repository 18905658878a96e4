"use client";

import type { LucideIcon } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";
import { useOperation } from "@/components/core/hooks";
import { cn } from "@/components/ui/cn";
import { getAttempt } from "@/lib/runs/contracts";
import type { RunSummary } from "@/lib/runs/schemas";
import type { AttemptView, StageView } from "@/lib/runs/view";

export interface StageProps {
  run: RunSummary;
  stage: StageView;
  /** Undefined until the stage has started. */
  attempt: AttemptView | undefined;
  className?: string;
}

/** The attempt whose prompt lies behind an output: an edit has none of its own, and a carried file had none sent. */
export const promptedAttempt = ({ stage, attempt }: StageProps) =>
  stage.attempts.findLast(
    ({ number, reason }) => number <= (attempt?.number ?? 0) && reason !== "edit" && reason !== "carried",
  );

/** The full text that an attempt was sent, which its events leave out. It never changes. */
export const useSent = ({ run, stage, attempt }: StageProps, enabled = true) =>
  useOperation(
    getAttempt,
    { run: run.id, stage: stage.id, attempt: attempt?.number },
    { enabled: enabled && attempt !== undefined, staleTime: "static" },
  );

interface PaneProps {
  icon: LucideIcon;
  title: string;
  detail?: ReactNode;
  actions?: ReactNode;
  className?: string;
  children: ReactNode;
}

export function Pane({ icon: Icon, title, detail, actions, className, children }: PaneProps) {
  return (
    <section
      aria-label={title}
      className={cn("flex min-h-0 min-w-0 flex-col rounded-lg border bg-surface", className)}
    >
      <div className="flex h-10 shrink-0 items-center gap-2 rounded-t-[inherit] border-b bg-subtle pr-1.5 pl-3">
        <Icon className="text-faint" />
        <h2 className="font-semibold">{title}</h2>
        <span className="min-w-0 grow truncate text-xs text-muted">{detail}</span>
        {actions}
      </div>
      {children}
    </section>
  );
}

export function PaneBody({ className, ...props }: ComponentProps<"div">) {
  return (
    <div
      tabIndex={0}
      className={cn("relative min-h-0 grow p-3 -outline-offset-2 @4xl:overflow-y-auto", className)}
      {...props}
    />
  );
}

export const PaneHeading = ({ children }: { children: ReactNode }) => (
  <h3 className="mt-4 mb-1 text-2xs font-semibold tracking-wide text-faint uppercase first:mt-0">
    {children}
  </h3>
);

export const PaneNote = ({ children }: { children: ReactNode }) => (
  <p className="px-3 py-10 text-center text-balance text-muted">{children}</p>
);
