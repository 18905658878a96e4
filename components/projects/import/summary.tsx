import { ArrowRight, FileX, FolderCheck, FolderInput } from "lucide-react";
import type { ReactNode } from "react";
import { WarningList } from "@/components/files/warning-list";
import { LinkButton } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { Disclosure } from "@/components/ui/disclosure";
import { Figures } from "@/components/ui/figures";
import type { ImportSummary } from "@/lib/files/import/upload";
import { routes } from "@/lib/routes";
import { formatNumber, plural } from "@/lib/text";
import { FileAndReason } from "./file-and-reason";

interface SummaryProps {
  project: string;
  summary: ImportSummary;
  /** The files that were kept. */
  children: ReactNode;
}

export function Summary({ project, summary, children }: SummaryProps) {
  const { added, updated, unchanged, others, tasks, kept, moved, movedOnBoard, skipped, warnings } = summary;
  const conflicts = kept.filter(({ conflict }) => conflict).length;
  const figures = { Added: added, Updated: updated, Unchanged: unchanged, "Not text, or ignored": others };
  return (
    <>
      <div role="status">
        <Callout
          tone={conflicts ? "warning" : "success"}
          title="Import finished"
          action={
            <LinkButton ref={focus} variant="primary" icon={ArrowRight} href={routes.project(project)}>
              Open the project
            </LinkButton>
          }
        >
          The project has {plural(tasks, "task")}.
          {conflicts > 0 &&
            ` Your changes to ${plural(conflicts, "file")} did not come in: compare them below.`}
        </Callout>
      </div>
      <Figures
        items={Object.entries(figures).map(([label, count]) => ({ label, value: formatNumber(count) }))}
      />
      {children}
      <Disclosure
        icon={FolderCheck}
        tone="info"
        title={`${plural(movedOnBoard.length, "task")} kept in the board’s folder`}
        items={movedOnBoard}
      >
        {({ task, from, to }) => `${task} has moved from ${from} to ${to}, and stays there.`}
      </Disclosure>
      <Disclosure icon={FolderInput} title={`${plural(moved.length, "task")} moved`} items={moved}>
        {({ task, from, to }) => `${task}: ${from} → ${to}`}
      </Disclosure>
      <Disclosure
        icon={FileX}
        tone="warning"
        title={`${plural(skipped.length, "file")} skipped`}
        items={skipped}
      >
        {(file) => <FileAndReason {...file} />}
      </Disclosure>
      <WarningList project={project} warnings={warnings} />
    </>
  );
}

function focus(link: HTMLAnchorElement | null) {
  link?.focus();
}
