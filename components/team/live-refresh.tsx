"use client";

import { useQueryClient, type QueryClient, type QueryKey } from "@tanstack/react-query";
import { useEffect, useRef } from "react";
import { api } from "@/components/core/hooks";
import { useVisible } from "@/components/ui/use-visible";
import { isAppError } from "@/lib/core/errors";
import { deleteProject } from "@/lib/projects/contracts";
import { followChanges, isAffected } from "./follow-changes";

/** A project that this tab has deleted stays on screen until the next page loads. Asking for it would only fail. */
function isLeaving(queries: QueryClient, [, input]: QueryKey) {
  const mutationKey = [deleteProject.name, (input as { project?: string } | undefined)?.project];
  const status = queries.getMutationCache().find({ mutationKey })?.state.status;
  return status === "pending" || status === "success";
}

/** Fetches what is on screen again whenever someone else changes it. `after` is where changes stood as the page loaded. */
export function LiveRefresh({ after }: { after: number }) {
  const cursor = useRef({ after });
  const queries = useQueryClient();
  const visible = useVisible();
  useEffect(() => {
    if (!visible) return;
    const lifetime = new AbortController();
    void followChanges(api, { cursor: cursor.current, signal: lifetime.signal }, (change) =>
      queries.invalidateQueries({
        predicate: ({ queryKey, state }) =>
          // A stream that has found the server again opens with the inbox: time to retry what failed meanwhile.
          (isAffected(queryKey, change) ||
            (change.type === "inbox" && isAppError(state.error, "unavailable"))) &&
          !isLeaving(queries, queryKey),
      }),
    );
    return () => lifetime.abort();
  }, [queries, visible]);
  return null;
}
