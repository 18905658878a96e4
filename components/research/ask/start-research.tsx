import { Play } from "lucide-react";
import { useAction, useOperation } from "@/components/core/hooks";
import { NoModel } from "@/components/models/no-model";
import { useResearchMove } from "@/components/projects/tasks/use-research-move";
import { RunButton } from "@/components/runs/run-button";
import { useModelNames } from "@/components/runs/use-model-names";
import { useOpenRun } from "@/components/runs/use-open-run";
import { Button, LinkButton } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { PageHeader } from "@/components/ui/page";
import { QueryView } from "@/components/ui/query-view";
import { useUrlState } from "@/components/ui/use-url-state";
import { routes } from "@/lib/core/routes";
import { plural } from "@/lib/core/text";
import { getTask } from "@/lib/projects/tasks/contracts";
import { planRun, startRun } from "@/lib/runs/contracts";
import { stageTitle } from "@/lib/swarms/stages";

/** What follows an accepted framing: the default swarm, one click away. */
export function StartResearch(here: { project: string; task: string }) {
  const { project } = here;
  const { names, none } = useModelNames();
  const [model] = useUrlState("model", names[0] ?? "");
  const request = { ...here, swarm: "research", model };
  const task = useOperation(getTask, here);
  const moveToResearch = useResearchMove(task.data);
  const openRun = useOpenRun();
  const start = useAction(startRun, {
    inlineError: true,
    onSuccess(run) {
      moveToResearch?.();
      openRun(run);
    },
  });
  const isStarting = start.isPending || start.isSuccess;
  const planning = useOperation(planRun, request, { enabled: model !== "" && !isStarting });
  const plan = planning.data;
  const error = start.error ?? planning.error;

  return (
    <QueryView query={task}>
      {({ key, title }) => (
        <>
          <PageHeader title={title} description={`Saved as the task ${key}.`} />
          {plan && (
            <p>
              Next, agents on <span className="font-medium wrap-anywhere">{model}</span> research it in{" "}
              {plural(plan.stages.length, "stage")}: {plan.stages.map(({ id }) => stageTitle(id)).join(", ")}.
              You read and approve each before the next starts, and see what it has cost. The last one
              proposes an answer.
            </p>
          )}
          {plan?.warnings.map((warning) => (
            <Callout key={warning}>{warning}</Callout>
          ))}
          {none && (
            <NoModel>Without one, you copy each prompt into any chat and paste the reply back.</NoModel>
          )}
          {error && <Callout tone="danger">{error.message}</Callout>}
          <div className="flex flex-wrap gap-2">
            {plan?.activeRun ? (
              <LinkButton variant="primary" href={routes.run(project, plan.activeRun)}>
                Open the research
              </LinkButton>
            ) : (
              model && (
                <Button
                  variant="primary"
                  icon={Play}
                  loading={isStarting}
                  disabled={!plan}
                  onClick={() => start.mutate(request)}
                >
                  Start the research
                </Button>
              )
            )}
            <RunButton {...here} variant="secondary" icon={undefined}>
              {none ? "Research by hand" : "Choose how it runs"}
            </RunButton>
            <LinkButton variant="ghost" href={routes.task(project, key)}>
              Open the task
            </LinkButton>
          </div>
        </>
      )}
    </QueryView>
  );
}
