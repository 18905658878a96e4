import { Archive, ArrowRight, EyeOff, FileX, FolderCheck, FolderInput } from "lucide-react";
import type { ReactNode } from "react";
import { WarningList } from "@/components/projects/documents/warning-list";
import { LinkButton } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { Disclosure } from "@/components/ui/disclosure";
import { Figures } from "@/components/ui/figures";
import type { ImportSummary } from "@/lib/transfer/import/upload";
import { routes } from "@/lib/core/routes";
import { formatNumber, plural } from "@/lib/core/text";
import { FileAndReason } from "./file-and-reason";

interface SummaryProps {
  project: string;
  summary: ImportSummary;
  /** The files that were kept. */
  children: ReactNode;
}

export function Summary({ project, summary, children }: SummaryProps) {
  const { added, updated, unchanged, tasks, kept, moved, movedOnBoard } = summary;
  const { archived, skipped, leftOut, warnings } = summary;
  const conflicts = kept.filter(({ conflict }) => conflict).length;
  const figures = {
    Added: added,
    Updated: updated,
    Unchanged: unchanged,
    "Left out": skipped.length + leftOut.length,
  };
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
        icon={Archive}
        title={`${plural(archived.length, "task")} archived, as in the export`}
        items={archived}
      >
        {(key) => key}
      </Disclosure>
      <Disclosure icon={FileX} tone="warning" title={`${countOf(skipped)} skipped`} items={skipped}>
        {(file) => <FileAndReason {...file} />}
      </Disclosure>
      <Disclosure icon={EyeOff} title={`${countOf(leftOut)} not text, or ignored`} items={leftOut}>
        {(file) => <FileAndReason {...file} />}
      </Disclosure>
      <WarningList project={project} warnings={warnings} />
    </>
  );
}

/** "2 files and 1 folder". */
function countOf(items: { path: string }[]) {
  const folders = items.filter(({ path }) => path.endsWith("/")).length;
  const files = items.length - folders;
  return [files && plural(files, "file"), folders && plural(folders, "folder")].filter(Boolean).join(" and ");
}

function focus(link: HTMLAnchorElement | null) {
  link?.focus();
}
