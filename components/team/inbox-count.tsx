import { useOperation } from "@/components/core/hooks";
import { cn } from "@/components/ui/cn";
import { countInbox } from "@/lib/team/contracts";

export function InboxCount({ className }: { className?: string }) {
  // `initialData` saves a request: the stream of changes has the inbox fetched as soon as it opens.
  const unread = useOperation(countInbox, {}, { initialData: { unread: 0, gates: 0 } }).data?.unread;
  if (!unread) return null;
  return (
    <span
      className={cn(
        "rounded-full bg-brand px-1.5 text-2xs font-semibold text-on-brand tabular-nums",
        className,
      )}
    >
      {unread > 99 ? "99+" : unread}
      <span className="sr-only"> unread</span>
    </span>
  );
}
