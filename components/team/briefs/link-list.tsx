import { Link2, Link2Off } from "lucide-react";
import { useCan } from "@/components/accounts/me";
import { useAction } from "@/components/core/hooks";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { FormDialog } from "@/components/ui/form-dialog";
import { formatDateTime } from "@/components/ui/format";
import { Link } from "@/components/ui/link";
import { routes } from "@/lib/core/routes";
import { revokeLink, type SharedLink } from "@/lib/team/briefs/contracts";

interface LinkListProps {
  items: SharedLink[];
  enabled: boolean;
  showTask?: boolean;
}

export function LinkList({ items, enabled, showTask }: LinkListProps) {
  const canRevoke = useCan("editor");
  const revoke = useAction(revokeLink, { inlineError: true, done: "The link no longer opens" });
  return (
    <ul aria-label="Shared links" className="divide-y rounded-lg border bg-surface">
      {items.map(({ id, project, task, creatorName, createdAt, expiresAt }) => (
        <li key={id} className="flex flex-wrap items-center gap-x-3 gap-y-2 px-3 py-2">
          <Link2 className="text-faint" />
          <div className="min-w-0 grow basis-48 wrap-anywhere">
            {showTask && (
              <p>
                <Link href={routes.brief(project.slug, task.key)} className="font-medium hover:underline">
                  {task.title}
                </Link>{" "}
                <span className="text-muted">{project.name}</span>
              </p>
            )}
            <p className="text-muted">
              Shared by {creatorName} on {formatDateTime(createdAt)}, until {formatDateTime(expiresAt)}
            </p>
          </div>
          {!enabled && <Badge icon={Link2Off}>Switched off</Badge>}
          {canRevoke && (
            <FormDialog
              trigger={<Button size="sm">Revoke</Button>}
              title="Revoke this link?"
              description="It stops opening at once, and for good. What someone has saved or printed stays with them."
              submitLabel="Revoke"
              danger
              onSubmit={() => revoke.mutateAsync({ project: project.slug, id })}
            />
          )}
        </li>
      ))}
    </ul>
  );
}
