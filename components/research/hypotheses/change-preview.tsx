import type { ComponentProps } from "react";
import { FileDiffs } from "@/components/projects/documents/file-diffs";
import { QueryView } from "@/components/ui/query-view";
import type { Changes } from "@/lib/research/hypotheses/contracts";

/** The lines that a dry run would change. */
export function ChangePreview({ query }: Pick<ComponentProps<typeof QueryView<Changes>>, "query">) {
  return (
    <QueryView
      query={query}
      isEmpty={({ changes }) => !changes.length}
      empty={<p className="text-muted">The framing already says this.</p>}
    >
      {({ changes }) => <FileDiffs files={changes} />}
    </QueryView>
  );
}
