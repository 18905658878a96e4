import { notifyManager, useQueryClient, type Query } from "@tanstack/react-query";
import { useCallback, useEffect, useSyncExternalStore } from "react";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { isOutOfReach } from "@/components/ui/out-of-reach";

const RETRY_MS = 3000;

/** A stale query still shows its last result, though fetching it again has failed. */
const isStale = ({ state }: Query) => state.data !== undefined && !!state.error && !isOutOfReach(state.error);

/** One notice for all that is on screen and could not be refreshed. It keeps trying, and goes when that works. */
export function StaleNotice() {
  const queries = useQueryClient();
  const cache = queries.getQueryCache();
  const cause = useSyncExternalStore(
    useCallback((onChange) => cache.subscribe(notifyManager.batchCalls(onChange)), [cache]),
    () => cache.findAll({ type: "active", predicate: isStale })[0]?.state.error?.message,
    () => undefined,
  );

  const retry = useCallback(() => {
    queries.removeQueries({ type: "inactive", predicate: isStale });
    void queries.refetchQueries({ type: "active", predicate: isStale }, { cancelRefetch: false });
  }, [queries]);

  useEffect(() => {
    if (!cause) return;
    const timer = setInterval(retry, RETRY_MS);
    return () => clearInterval(timer);
  }, [cause, retry]);

  if (!cause) return null;
  return (
    <div role="status" className="shrink-0 border-b print:hidden">
      <Callout
        tone="warning"
        className="rounded-none"
        title="This may be out of date"
        action={
          <Button size="sm" onClick={retry}>
            Try again
          </Button>
        }
      >
        {cause}
      </Callout>
    </div>
  );
}
