"use client";

import { SearchX } from "lucide-react";
import { usePages } from "@/components/core/hooks";
import { EmptyState } from "@/components/ui/empty-state";
import { formatDateTime } from "@/components/ui/format";
import { Link } from "@/components/ui/link";
import { PageHeader } from "@/components/ui/page";
import { LoadMore, QueryView } from "@/components/ui/query-view";
import { Head, Table, Td, Tr } from "@/components/ui/table";
import { UrlSearch } from "@/components/ui/url-search";
import { useUrlState } from "@/components/ui/use-url-state";
import { listAuditLog, type AuditEntry } from "@/lib/team/contracts";

export function AuditLog() {
  const [q] = useUrlState("q", "");
  const log = usePages(listAuditLog, { q });
  return (
    <>
      <PageHeader
        title="Audit log"
        description="Everything that was done on this board. Entries cannot be changed or deleted."
        actions={<UrlSearch placeholder="Search the log" maxLength={200} />}
      />
      <QueryView query={log} empty={<EmptyState icon={SearchX} title="No entry has these words" />}>
        {(entries) => (
          <Table label="Audit log">
            <Head className="max-sm:hidden" titles={["When", "Who", "What"]} />
            <tbody>
              {entries.map((entry) => (
                <Entry key={entry.id} {...entry} />
              ))}
            </tbody>
          </Table>
        )}
      </QueryView>
      <LoadMore query={log} />
    </>
  );
}

const Entry = ({ createdAt, actorName, actorEmail, summary, href, project, type }: AuditEntry) => (
  <Tr className="align-baseline max-sm:grid max-sm:py-2 max-sm:*:py-0">
    <Td className="whitespace-nowrap text-muted tabular-nums">{formatDateTime(createdAt)}</Td>
    <Td className="max-w-48">
      <p className="truncate font-medium">{actorName}</p>
      <p className="truncate text-xs text-faint">{actorEmail}</p>
    </Td>
    <Td className="w-full min-w-64 wrap-anywhere">
      {href ? (
        <Link href={href} className="hover:underline">
          {summary}
        </Link>
      ) : (
        summary
      )}
      <p className="text-xs text-faint">
        <span className="font-mono">{type}</span>
        {project && ` · ${project.name}`}
      </p>
    </Td>
  </Tr>
);
