import { RelativeTime, useNow } from "@/components/ui/relative-time";

export function Expiry({ time }: { time: string | null }) {
  const now = useNow(30_000);
  if (!time) return "never expires";
  const expired = Date.parse(time) <= now;
  return (
    <span className={expired ? "text-danger" : undefined}>
      {expired ? "expired" : "expires"} <RelativeTime time={time} />
    </span>
  );
}
