import { ArrowRight, FileX, FolderInput, ShieldCheck } from "lucide-react";
import { WarningList } from "@/components/files/warning-list";
import { LinkButton } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { Disclosure } from "@/components/ui/disclosure";
import { Figures } from "@/components/ui/figures";
import type { Skipped } from "@/lib/files/import/selection";
import type { ImportSummary } from "@/lib/files/import/upload";
import { routes } from "@/lib/routes";
import { formatNumber, plural } from "@/lib/text";

const withReason = ({ path, reason }: Skipped) => (
  <>
    <span className="block font-mono text-xs">{path}</span>
    <span className="block text-muted first-letter:uppercase">{reason}</span>
  </>
);

export function Summary({ project, summary }: { project: string; summary: ImportSummary }) {
  const { added, updated, unchanged, others, tasks, kept, moved, skipped, warnings } = summary;
  const figures = { Added: added, Updated: updated, Unchanged: unchanged, "Not text, or ignored": others };
  return (
    <>
      <div role="status">
        <Callout
          tone="success"
          title="Import finished"
          action={
            <LinkButton ref={focus} variant="primary" icon={ArrowRight} href={routes.project(project)}>
              Open the project
            </LinkButton>
          }
        >
          The project has {plural(tasks, "task")}.
        </Callout>
      </div>
      <Figures
        items={Object.entries(figures).map(([label, count]) => ({ label, value: formatNumber(count) }))}
      />
      <Disclosure
        icon={ShieldCheck}
        tone="info"
        title={`${plural(kept.length, "file")} kept as on the board`}
        items={kept}
      >
        {withReason}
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
        {withReason}
      </Disclosure>
      <WarningList project={project} warnings={warnings} />
    </>
  );
}

function focus(link: HTMLAnchorElement | null) {
  link?.focus();
}
