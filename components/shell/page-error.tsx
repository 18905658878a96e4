import { useQuery } from "@tanstack/react-query";
import { ErrorState } from "@/components/ui/query-view";

/** Why the server is not ready, or null if it is. */
async function readOutage(): Promise<string | null> {
  const response = await fetch("/api/health");
  return response.ok ? null : ((await response.json()) as { reason: string }).reason;
}

export function PageError({ error }: { error: Error & { digest?: string } }) {
  // Next.js keeps a server error's message from the browser, and gives a digest in its place.
  const { digest } = error;
  const { data: outage } = useQuery({ queryKey: ["outage", digest], queryFn: readOutage, enabled: !!digest });
  const reason = outage ?? `The server could not make this page. Its log has the cause under ${digest}.`;
  return <ErrorState error={digest ? new Error(reason) : error} onRetry={() => location.reload()} />;
}
