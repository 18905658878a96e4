import { useEffect, useState } from "react";
import { cn } from "./cn";
import { formatDateTime, formatRelative } from "./format";

/** The time, read again at an interval. */
export function useNow(everyMilliseconds: number) {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), everyMilliseconds);
    return () => clearInterval(timer);
  }, [everyMilliseconds]);
  return now;
}

export function RelativeTime({ time, className }: { time: string | Date; className?: string }) {
  const now = useNow(30_000);
  return (
    <time
      dateTime={new Date(time).toISOString()}
      title={formatDateTime(time)}
      className={cn("whitespace-nowrap", className)}
      suppressHydrationWarning
    >
      {formatRelative(time, now)}
    </time>
  );
}
