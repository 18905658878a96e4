"use client";

import { HlUpdates } from "@/components/research/hypotheses/hl-updates";
import { ResearchPlan } from "@/components/research/hypotheses/research-plan";
import { useProject } from "../use-project";
import { RunList } from "@/components/runs/run-list";
import { Section } from "@/components/ui/page";
import { IterationCard } from "./iteration-card";
import { PhaseTable } from "./phase-table";
import { useTask } from "./use-task";

export function IterationsTab() {
  const { slug } = useProject();
  const task = useTask();
  return (
    <>
      <ResearchPlan />
      <HlUpdates />
      {task.iterations.toReversed().map((iteration) => (
        <IterationCard key={iteration.number} project={slug} task={task} iteration={iteration} />
      ))}
      {task.phases.length > 0 && <PhaseTable project={slug} phases={task.phases} />}
      <Section title="Runs">
        <RunList project={slug} task={task.key} />
      </Section>
    </>
  );
}
