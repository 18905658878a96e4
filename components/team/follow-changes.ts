import type { Client } from "@/lib/core/api/client";
import { isAppError } from "@/lib/core/errors";
import { countInbox, listAuditLog, listInbox, watchChanges, type Change } from "@/lib/team/contracts";

const FIRST_WAIT_MS = 500;
const LONGEST_WAIT_MS = 15_000;

/** Reconnects until the signal aborts or the session ends. Slow refreshes hold back the next, and never pile up. */
export async function followChanges(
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
export function isAffected([name, input]: readonly unknown[], change: Change): boolean {
  if (change.type === "board") return true;
  if (change.type === "inbox") return name === listInbox.name || name === countInbox.name;
  const { project, run } = (input ?? {}) as { project?: string; run?: string };
  return project === change.project || run !== undefined || name === listAuditLog.name;
}
