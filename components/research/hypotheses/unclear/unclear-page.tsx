"use client";

import { ArrowLeft, CircleCheck, Undo2 } from "lucide-react";
import type { ReactNode } from "react";
import { usePages } from "@/components/core/hooks";
import { useCan } from "@/components/accounts/me";
import { useProject } from "@/components/projects/use-project";
import { Badge } from "@/components/ui/badge";
import { Button, LinkButton } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { Kbd } from "@/components/ui/kbd";
import { Card, Page, PageHeader } from "@/components/ui/page";
import { LoadMore, QueryView } from "@/components/ui/query-view";
import { useCrumb } from "@/components/ui/use-crumb";
import { useShortcut } from "@/components/ui/use-shortcut";
import { useUrlState } from "@/components/ui/use-url-state";
import { listUnclear, type UnclearItem } from "@/lib/research/hypotheses/unclear/contracts";
import { routes } from "@/lib/core/routes";
import { RecordId } from "../record-id";
import { iterationName } from "../record-kinds";
import { ANSWER_LOOKS, keyOf } from "./answers";
import { ProposeAnswers, useProposals } from "./proposals";
import { UnclearRow } from "./unclear-row";
import { useSettling, type Settlement } from "./use-settling";

export function UnclearPage() {
  const { slug: project } = useProject();
  const [task] = useUrlState("task", "");
  const query = usePages(listUnclear, { project, task: task || undefined });
  const canEdit = useCan("editor");
  useCrumb("Unclear wording");
  return (
    <Page className="max-w-5xl">
      <LinkButton
        variant="ghost"
        icon={ArrowLeft}
        className="-mb-3 -ml-3 self-start"
        href={task ? routes.task(project, task) : routes.hypotheses(project)}
      >
        {task || "All hypotheses"}
      </LinkButton>
      <PageHeader
        title={task ? `Unclear wording in ${task}` : "Unclear wording"}
        description={
          canEdit
            ? "Say what each author meant. Your word is written into the file, before their own."
            : "These verdicts and outcomes are not stated plainly. An editor can settle them."
        }
        actions={canEdit && <ProposeAnswers items={query.data ?? []} />}
      />
      <QueryView query={{ ...query, data: query.isPlaceholderData ? undefined : query.data }}>
        {(listed) => <UnclearList key={task} listed={listed} more={<LoadMore query={query} />} />}
      </QueryView>
    </Page>
  );
}

function UnclearList({ listed, more }: { listed: UnclearItem[]; more: ReactNode }) {
  const [start] = useUrlState("start", "");
  const { items, current, settled, choose, move, answer, undo } = useSettling(listed, start);
  const { proposalFor } = useProposals();
  const canEdit = useCan("editor");
  const [latest] = settled;
  useShortcut("j", "Next item", () => move(1), { palette: false });
  useShortcut("k", "Previous item", () => move(-1), { palette: false });
  useShortcut("u", "Undo the last answer", () => latest && undo(latest), {
    enabled: canEdit,
    repeats: false,
  });
  return (
    <>
      {items.length > 0 ? (
        <Card className="overflow-hidden">
          <ol aria-label="Unclear" className="divide-y">
            {items.map((item) => (
              <UnclearRow
                key={keyOf(item)}
                item={item}
                proposal={proposalFor(item)}
                isCurrent={item === current}
                onChoose={() => choose(item)}
                onAnswer={canEdit ? answer : undefined}
              />
            ))}
          </ol>
        </Card>
      ) : (
        <EmptyState icon={CircleCheck} title="Nothing is unclear">
          Every verdict and outcome is stated plainly.
        </EmptyState>
      )}
      {more}
      {settled.length > 1 && (
        <Card title="Settled before that">
          <ol aria-label="Settled before that" className="divide-y">
            {settled.slice(1).map((settlement) => (
              <li key={settlement.item.version}>
                <Settled settlement={settlement} onUndo={() => undo(settlement)} />
              </li>
            ))}
          </ol>
        </Card>
      )}
      <div role="status" className="sticky bottom-4 rounded-lg border bg-raised shadow-md empty:invisible">
        {latest && <Settled settlement={latest} keys="u" onUndo={() => undo(latest)} />}
      </div>
    </>
  );
}

function Settled({
  settlement: { item, answer },
  keys,
  onUndo,
}: {
  settlement: Settlement;
  keys?: string;
  onUndo: () => void;
}) {
  const { label, ...look } = ANSWER_LOOKS[answer];
  return (
    <div className="flex items-center gap-2.5 px-3 py-1.5">
      <RecordId>{item.id}</RecordId>
      <span className="truncate text-xs text-muted">
        {item.task.key} · {iterationName(item.iteration)}
      </span>
      <Badge {...look}>{label}</Badge>
      <Button
        size="sm"
        variant="ghost"
        icon={Undo2}
        aria-label={`Undo ${item.id}`}
        className="ml-auto"
        onClick={onUndo}
      >
        Undo {keys && <Kbd keys={keys} className="max-sm:hidden" />}
      </Button>
    </div>
  );
}
