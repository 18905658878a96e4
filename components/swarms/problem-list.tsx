import { CircleAlert, Info, TriangleAlert, Wrench } from "lucide-react";
import { TONES } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { cn } from "@/components/ui/cn";
import type { Problem } from "@/lib/swarms/problems/rule";
import { CAPABILITIES } from "@/lib/swarms/platforms";
import { stageTitle } from "@/lib/swarms/stages";

export const SEVERITY_LOOKS = {
  error: { icon: CircleAlert, tone: "danger", label: "Error" },
  warning: { icon: TriangleAlert, tone: "warning", label: "Warning" },
  info: { icon: Info, tone: "info", label: "Hint" },
} as const;

interface ProblemListProps {
  problems: Problem[];
  onFix?: (problem: Problem) => void;
  onShowStage?: (id: string) => void;
}

export function ProblemList({ problems, onFix, onShowStage }: ProblemListProps) {
  return (
    <ul aria-label="Problems" className="divide-y rounded-lg border">
      {problems.map((problem, index) => {
        const { severity, platform, stage, evidence } = problem;
        const { icon: Icon, tone, label } = SEVERITY_LOOKS[severity];
        return (
          <li key={index} className="flex gap-2.5 p-3">
            <Icon className={cn("mt-0.5", TONES[tone].text)} />
            <div className="flex min-w-0 flex-col items-start gap-1.5 wrap-anywhere">
              <p>
                <span className={cn("font-medium", TONES[tone].text)}>
                  {label}
                  {platform && ` on ${CAPABILITIES[platform].title}`}.
                </span>{" "}
                {problem.message}
              </p>
              {onFix && problem.edits.length > 0 ? (
                <FixButton problem={problem} onFix={onFix} />
              ) : (
                <p className="text-muted">
                  {problem.fix}.{" "}
                  {stage && onShowStage && (
                    <button type="button" className="link" onClick={() => onShowStage(stage)}>
                      Open {stageTitle(stage)}
                    </button>
                  )}
                </p>
              )}
              <p className="text-xs text-faint">
                Source: {evidence.source} ({evidence.version})
              </p>
            </div>
          </li>
        );
      })}
    </ul>
  );
}

export function FixButton({ problem, onFix }: { problem: Problem; onFix: (problem: Problem) => void }) {
  return (
    <Button
      size="sm"
      icon={Wrench}
      className="h-auto min-h-7 shrink py-1 text-left whitespace-normal"
      onClick={() => onFix(problem)}
    >
      {problem.fix}
    </Button>
  );
}
