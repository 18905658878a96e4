import { SearchX } from "lucide-react";
import { useOperation } from "@/components/core/hooks";
import { EmptyState } from "@/components/ui/empty-state";
import { Link } from "@/components/ui/link";
import { QueryView } from "@/components/ui/query-view";
import { routes } from "@/lib/core/routes";
import { searchPassages } from "@/lib/sources/contracts";
import { Marks } from "./labels";
import { SourceText } from "./source-text";

export function PassageList({ project, task, q }: { project: string; task: string; q: string }) {
  const query = useOperation(searchPassages, { project, task, q }, { keepPrevious: true });
  return (
    <QueryView query={query} empty={<EmptyState icon={SearchX} title="No passage has any of these words" />}>
      {({ items }) => (
        <ol aria-label="Passages" className="divide-y rounded-lg border bg-surface">
          {items.map(({ source, title, disputed, page, part, text }, index) => (
            <li key={index} className="flex flex-col gap-1.5 p-3">
              <p className="flex flex-wrap items-center gap-x-2 wrap-anywhere">
                <Link data-row className="link" href={routes.source(project, task, source, { part })}>
                  {source} {title}
                  {page !== null && `, page ${page}`}
                </Link>
                <Marks source={{ disputed }} />
              </p>
              <SourceText compact text={text} />
            </li>
          ))}
        </ol>
      )}
    </QueryView>
  );
}
