"use client";

import { Callout } from "@/components/ui/callout";
import { formatCompact, formatCost } from "@/components/ui/format";
import { Card, Page, PageHeader, Section } from "@/components/ui/page";
import { Progress } from "@/components/ui/progress";
import { QueryView } from "@/components/ui/query-view";
import { RelativeTime } from "@/components/ui/relative-time";
import { useUrlState } from "@/components/ui/use-url-state";
import { describeArm, subjectsOf, type Plan } from "@/lib/experiments/plan";
import { DECIDERS } from "@/lib/experiments/report/wording";
import { isOver, type ExperimentDetail, type Spend } from "@/lib/experiments/schemas";
import { plural } from "@/lib/core/text";
import { describeScope } from "@/lib/sources/search/scope";
import { ExperimentActions } from "./experiment-actions";
import { JudgePage } from "./judge-page";
import { Pairs } from "./report/pairs";
import { RevealDialog } from "./report/reveal-dialog";
import { ReportView } from "./report/report-view";
import { ExperimentBadge } from "./status-badge";
import { useExperiment } from "./use-experiment";

const describeSpend = ({ tokens, cost }: Spend) =>
  `${formatCompact(tokens)} tokens${cost === null ? "" : ` (${formatCost(cost)})`}`;

export function ExperimentPage() {
  const query = useExperiment();
  const [view] = useUrlState("view", "");
  if (view === "judge") return <JudgePage running={query.data?.status === "running"} />;
  return (
    <Page className="max-w-5xl gap-6">
      <QueryView query={query}>{(experiment) => <Experiment experiment={experiment} />}</QueryView>
    </Page>
  );
}

function Experiment({ experiment }: { experiment: ExperimentDetail }) {
  const { name, status, message, report, plan, failures, spend, estimate, budget } = experiment;
  const limits = [
    budget.tokens && `${formatCompact(budget.tokens)} tokens`,
    budget.cost && formatCost(budget.cost),
  ].filter(Boolean);
  return (
    <>
      <PageHeader
        title={name}
        description={
          <>
            Started by {experiment.starterName} <RelativeTime time={experiment.createdAt} /> ·{" "}
            {describeSpend(spend)} used, {describeSpend(estimate)} estimated
            {limits.length > 0 && `, with a budget of ${limits.join(" or ")}`}
          </>
        }
        actions={<ExperimentActions experiment={experiment} />}
      >
        <ExperimentBadge status={status} report={report} />
      </PageHeader>
      {message && (
        <Callout tone="warning" title="Paused">
          {message}
        </Callout>
      )}
      {failures.length > 0 && (
        <Callout
          tone="warning"
          title="These runs failed at a limit of their model or swarm, and each loses its pair"
        >
          {failures.slice(0, 5).map((failure) => (
            <p key={failure.message}>
              {plural(failure.runs, "run")}: {failure.message}
            </p>
          ))}
        </Callout>
      )}
      {!isOver(status) && <ProgressBars experiment={experiment} />}
      {isOver(status) && !report && (
        <Callout title="The report is hidden while you judge" action={<RevealDialog canVote />}>
          Beside your own votes, the score would tell you which arm is which. It appears when you have judged
          every pair.
        </Callout>
      )}
      {report && (
        <>
          <ReportView plan={plan} report={report} isTested={status === "done"} />
          <Pairs blind={experiment.blind} canVote={experiment.toJudge > 0} />
        </>
      )}
      <LockedPlan plan={plan} />
    </>
  );
}

function ProgressBars({ experiment: { progress, plan } }: { experiment: ExperimentDetail }) {
  const bars = [
    { label: "Runs", ...progress.runs },
    ...(plan.judges.length ? [{ label: "Verdicts of model judges", ...progress.verdicts }] : []),
    ...(plan.decidedBy === "people" ? [{ label: "Pairs with a vote", ...progress.votes }] : []),
  ];
  return (
    <Section
      title="Progress"
      description="The score stays hidden until the end, so that nobody stops at a moment that suits them."
    >
      <Card className="flex flex-col gap-4 p-4">
        {bars.map(({ label, done, total }) => (
          <div key={label} className="flex flex-col gap-1.5">
            <p className="flex justify-between">
              {label}
              <span className="text-muted tabular-nums">
                {done} of {total}
              </span>
            </p>
            <Progress label={label} value={done} max={total} />
          </div>
        ))}
      </Card>
    </Section>
  );
}

function LockedPlan({ plan }: { plan: Plan }) {
  const rows = [
    ["Tasks", subjectsOf(plan).join(", ")],
    ...(plan.within ? [["Limited to", describeScope(plan.within)]] : []),
    ["Trials on each", plan.trials],
    ...plan.arms.map((arm) => [`Arm: ${arm.label}`, describeArm(arm)]),
    ["Decided by", DECIDERS[plan.decidedBy]],
    ["Model judges", plan.judges.join(", ") || "None"],
    ["Rubric", plan.rubric],
  ];
  return (
    <Section title="Plan" description="Locked at the start, with the swarms and the tasks as they were then.">
      <dl className="divide-y rounded-lg border">
        {rows.map(([term, value]) => (
          <div key={term} className="grid gap-x-4 px-3 py-2 wrap-anywhere sm:grid-cols-[12rem_minmax(0,1fr)]">
            <dt className="text-muted">{term}</dt>
            <dd className="whitespace-pre-line">{value}</dd>
          </div>
        ))}
      </dl>
    </Section>
  );
}
