"use client";

import { Lock, Plus } from "lucide-react";
import { useRouter } from "next/navigation";
import { useState } from "react";
import { useAction } from "@/components/api/hooks";
import { useCan } from "@/components/people/me";
import { useProject } from "@/components/projects/use-project";
import { NoModel } from "@/components/providers/no-model";
import { BudgetFields } from "@/components/runs/budget";
import { useModelNames } from "@/components/runs/use-model-names";
import { PhaseChoice, usePhases } from "@/components/swarms/phase-choice";
import { useSwarms } from "@/components/swarms/swarm-choices";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { Choice } from "@/components/ui/choice";
import { EmptyState } from "@/components/ui/empty-state";
import { Field } from "@/components/ui/field";
import { Input, Textarea } from "@/components/ui/input";
import { Card, Page, PageHeader, Section } from "@/components/ui/page";
import { useCrumb } from "@/components/ui/use-crumb";
import { startExperiment } from "@/lib/experiments/contracts";
import { DEFAULT_RUBRIC, MAX_JUDGES, MAX_TRIALS, type PlanInput } from "@/lib/experiments/plan";
import { DECIDERS } from "@/lib/experiments/report/wording";
import { routes } from "@/lib/routes";
import type { Budget } from "@/lib/runs/schemas";
import { ArmsSection } from "./arms-section";
import { ModelChoice } from "./model-choice";
import { Outlook, useOutlook } from "./outlook";
import { TasksSection } from "./tasks-section";
import { useArms } from "./use-arms";

export function NewExperiment() {
  useCrumb("New experiment");
  if (useCan("editor")) return <Setup />;
  return <EmptyState icon={Lock} title="It takes an editor to start an experiment" />;
}

function Setup() {
  const project = useProject().slug;
  const router = useRouter();
  const models = useModelNames();
  const arms = useArms();
  const [name, setName] = useState("");
  const [tasks, setTasks] = useState<string[]>([]);
  const [chosenPhase, setPhase] = useState("");
  const [trials, setTrials] = useState("20");
  const [decidedBy, setDecidedBy] = useState<PlanInput["decidedBy"]>("models");
  const [chosenJudges, setJudges] = useState<string[]>();
  const [rubric, setRubric] = useState(DEFAULT_RUBRIC);
  const [budget, setBudget] = useState<Budget>({ tokens: null, cost: null });

  const reviews = useSwarms().some(({ name, kind }) => name === arms.arms[0]?.swarm && kind === "review");
  const phases = usePhases(reviews ? tasks[0] : undefined);
  const outsider =
    models.names.find((model) => !arms.arms.some((arm) => arm.model === model)) ?? models.names[0];
  const judges = chosenJudges ?? [(decidedBy === "models" && outsider) || ""];
  const plan = {
    tasks,
    phase: phases.find((id) => id === chosenPhase),
    arms: arms.arms,
    compare: arms.compare,
    trials: Number(trials),
    judges: judges.filter(Boolean),
    decidedBy,
    rubric,
  };
  const outlook = useOutlook(project, plan);
  const start = useAction(startExperiment, {
    inlineError: true,
    onSuccess: ({ id }) => router.push(routes.experiment(project, id)),
  });

  return (
    <Page className="max-w-6xl">
      <PageHeader title="New experiment" description="The plan is locked when it starts." />
      {models.none && <NoModel>An experiment needs one.</NoModel>}
      <div className="grid grid-cols-1 items-start gap-8 lg:grid-cols-[minmax(0,1fr)_21rem]">
        <div className="flex flex-col gap-8">
          <ArmsSection state={arms} />
          <TasksSection project={project} tasks={tasks} onChange={setTasks} />
          <PhaseChoice phases={phases} value={plan.phase} onChange={setPhase} />
          <Section title="Judging">
            <Choice
              label="Decided by"
              hint="This alone names the winner. People can always vote too, and the other measures are reported beside it."
              options={DECIDERS}
              value={decidedBy}
              onChange={setDecidedBy}
            />
            <div className="flex flex-wrap items-end gap-3">
              {judges.map((judge, index) => (
                <ModelChoice
                  key={index}
                  label={index ? `Model judge ${index + 1}` : "Model judge"}
                  value={judge}
                  onChange={(model) => setJudges(judges.with(index, model))}
                />
              ))}
              {judges.length < MAX_JUDGES && (
                <Button icon={Plus} onClick={() => setJudges([...judges, ""])}>
                  Add a judge
                </Button>
              )}
            </div>
            <Field label="Rubric" hint="People and models judge by the same one.">
              <Textarea maxLength={4000} value={rubric} onChange={({ target }) => setRubric(target.value)} />
            </Field>
          </Section>
        </div>
        <Card title="Before you start" className="lg:sticky lg:top-4">
          <div className="flex flex-col gap-3 p-4">
            <Field label="Trials" hint="Runs of each arm on each task.">
              <Input
                type="number"
                min={1}
                max={MAX_TRIALS}
                value={trials}
                onChange={({ target }) => setTrials(target.value)}
              />
            </Field>
            <div role="status" className="flex flex-col gap-3">
              <Outlook outlook={outlook} />
            </div>
            <BudgetFields value={budget} onChange={setBudget} />
            <Field label="Name">
              <Input
                maxLength={200}
                placeholder="Optional"
                value={name}
                onChange={({ target }) => setName(target.value)}
              />
            </Field>
            {start.error && <Callout tone="danger">{start.error.message}</Callout>}
            <Button
              variant="primary"
              disabled={!outlook.current}
              loading={start.isPending || start.isSuccess}
              onClick={() => start.mutate({ project, ...plan, name, budget })}
            >
              Lock the plan and start
            </Button>
          </div>
        </Card>
      </div>
    </Page>
  );
}
