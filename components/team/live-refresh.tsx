"use client";

import { useQueryClient, type QueryClient, type QueryKey } from "@tanstack/react-query";
import { useEffect, useRef } from "react";
import { api } from "@/components/core/hooks";
import { useVisible } from "@/components/ui/use-visible";
import { type Client } from "@/lib/core/api/client";
import { isAppError } from "@/lib/core/errors";
import { deleteProject } from "@/lib/projects/contracts";
import { countInbox, listAuditLog, listInbox, watchChanges, type Change } from "@/lib/team/contracts";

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

const FIRST_WAIT_MS = 500;
const LONGEST_WAIT_MS = 15_000;

/** Reconnects until the signal aborts or the session ends. Slow refreshes hold back the next, and never pile up. */
async function followChanges(
  client: Pick<Client, "stream">,
  { cursor, signal }: { cursor: { after: number }; signal: AbortSignal },
  refresh: (change: Change) => Promise<unknown>,
): Promise<void> {
  for (let wait = FIRST_WAIT_MS; !signal.aborted; wait = Math.min(wait * 2, LONGEST_WAIT_MS)) {
    try {
      for await (const { id, data } of client.stream(watchChanges, cursor, signal)) {
        wait = FIRST_WAIT_MS;
        cursor.after = id;
        await refresh(data);
      }
    } catch (error) {
      // The refresh finds that nobody is signed in, and the page leaves for the sign-in form.
      if (isAppError(error, "unauthenticated")) return void (await refresh({ type: "board" }));
    }
    await new Promise((resolve) => setTimeout(resolve, wait));
  }
}

/** A query's key is its operation's name and input. One that names a run may belong to any project. */
function isAffected([name, input]: readonly unknown[], change: Change): boolean {
  if (change.type === "board") return true;
  if (change.type === "inbox") return name === listInbox.name || name === countInbox.name;
  const { project, run } = (input ?? {}) as { project?: string; run?: string };
  return project === change.project || run !== undefined || name === listAuditLog.name;
}
