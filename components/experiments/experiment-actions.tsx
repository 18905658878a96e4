import { Download, Pause, Play, Scale, Square, Trash2 } from "lucide-react";
import { useRouter } from "next/navigation";
import { useState } from "react";
import { useAction } from "@/components/core/hooks";
import { useCan } from "@/components/accounts/me";
import { BudgetFields } from "@/components/runs/budget";
import { Button, IconButton, LinkButton } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { FormDialog } from "@/components/ui/form-dialog";
import { Menu, MenuItem } from "@/components/ui/menu";
import { urlOf } from "@/lib/core/api/client";
import {
  deleteExperiment,
  exportExperiment,
  pauseExperiment,
  resumeExperiment,
  stopExperiment,
} from "@/lib/experiments/contracts";
import { isOver, type ExperimentDetail } from "@/lib/experiments/schemas";
import { routes } from "@/lib/core/routes";
import { plural } from "@/lib/core/text";
import { AttachDialog } from "./report/attach-dialog";
import { problemWithBudget } from "./setup/find-gap";
import { useExperimentInput } from "./use-experiment";

export function ExperimentActions({ experiment }: { experiment: ExperimentDetail }) {
  const { status, toJudge, plan, report, judging } = experiment;
  const input = useExperimentInput();
  const canEdit = useCan("editor");
  const pause = useAction(pauseExperiment);
  const stop = useAction(stopExperiment, { inlineError: true });
  const over = isOver(status);
  return (
    <>
      {toJudge > 0 && (
        <LinkButton
          icon={Scale}
          variant={plan.decidedBy === "people" && !over && status !== "paused" ? "primary" : "secondary"}
          href={routes.judging(input.project, input.experiment)}
        >
          Judge {plural(toJudge, "pair")}
        </LinkButton>
      )}
      {report && (
        <Menu trigger={<Button icon={Download}>Export</Button>}>
          <MenuItem download href={urlOf(exportExperiment, { ...input, format: "markdown" })}>
            Report, as Markdown
          </MenuItem>
          {toJudge > 0 ? (
            <MenuItem disabled>CSV, once you have judged or revealed the arms</MenuItem>
          ) : (
            <MenuItem download href={urlOf(exportExperiment, { ...input, format: "csv" })}>
              Every pair, as CSV
            </MenuItem>
          )}
        </Menu>
      )}
      {canEdit && report && <AttachDialog task={plan.tasks[0] ?? ""} judging={judging} />}
      {canEdit && over && <DeleteDialog />}
      {canEdit && status === "running" && (
        <Button icon={Pause} loading={pause.isPending} onClick={() => pause.mutate(input)}>
          Pause
        </Button>
      )}
      {canEdit && status === "paused" && <ResumeDialog experiment={experiment} />}
      {canEdit && !over && (
        <FormDialog
          danger
          trigger={<Button icon={Square}>Stop</Button>}
          title="Stop this experiment?"
          description="It cannot be resumed. Its report will show what was judged so far, but name no winner."
          submitLabel="Stop it"
          cancelLabel="Let it go on"
          onSubmit={() => stop.mutateAsync(input)}
        />
      )}
    </>
  );
}

function ResumeDialog({ experiment }: { experiment: ExperimentDetail }) {
  const input = useExperimentInput();
  const [budget, setBudget] = useState(experiment.budget);
  const problem = problemWithBudget(budget);
  const resume = useAction(resumeExperiment, { inlineError: true });
  return (
    <FormDialog
      trigger={
        <Button variant="primary" icon={Play}>
          Resume
        </Button>
      }
      title="Resume the experiment"
      description={`It has used ${plural(experiment.spend.tokens, "token")}. The budget covers all runs and judges, from the start.`}
      submitLabel="Resume"
      disabled={Boolean(problem)}
      onSubmit={() => resume.mutateAsync({ ...input, budget })}
    >
      <BudgetFields value={budget} onChange={setBudget} />
      {problem && <Callout tone="danger">{problem}</Callout>}
    </FormDialog>
  );
}

function DeleteDialog() {
  const input = useExperimentInput();
  const router = useRouter();
  const remove = useAction(deleteExperiment, {
    inlineError: true,
    onSuccess: () => router.replace(routes.experiments(input.project)),
  });
  return (
    <FormDialog
      danger
      trigger={<IconButton icon={Trash2} size="md" label="Delete" />}
      title="Delete this experiment?"
      description="Its runs, votes and report go for good. A report that was attached to a hypothesis stays in its task."
      submitLabel="Delete it"
      onSubmit={() => remove.mutateAsync(input)}
    />
  );
}
