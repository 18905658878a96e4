"use client";

import { Brain, ChevronRight } from "lucide-react";
import { cn } from "@/components/ui/cn";
import type { AttemptView } from "@/lib/runs/view";

/** Only the end of streaming reasoning is drawn, because it can be many times as long as the output. */
const LIVE_CHARACTERS = 4000;

/** A model's reasoning, expanded until its output begins. */
export function Reasoning({ attempt: { reasoning, output, status } }: { attempt: AttemptView }) {
  const isThinking = status === "running" && !output;

  return (
    <details open={isThinking} className="group/reasoning text-muted">
      <summary className="flex w-fit list-none items-center gap-1.5 rounded-md text-xs font-medium hover:text-fg">
        <Brain />
        {isThinking ? "Reasoning…" : "Reasoning"}
        <ChevronRight className="text-faint group-open/reasoning:rotate-90" />
      </summary>
      <div
        className={cn(
          "mt-2 ml-1.5 border-l pl-3.5",
          isThinking && "flex max-h-60 flex-col justify-end overflow-hidden",
        )}
      >
        <p className="whitespace-pre-wrap wrap-anywhere">
          {isThinking ? reasoning.slice(-LIVE_CHARACTERS) : reasoning.trim()}
        </p>
      </div>
    </details>
  );
}
