import { setTimeout as sleep } from "node:timers/promises";
import { execute, query } from "@/lib/core/db/sql";
import { plural } from "@/lib/core/text";
import type { Adapter } from "./adapters/adapter";
import { SearchBlocked } from "./blocked";
import { SERVICES, type SearchKind } from "./kinds";

export const REQUEST_TIMEOUT_MS = 30_000;
/** A service that asks for a longer pause is reported as blocked, so that no stage stands still for it. */
export const LONGEST_PAUSE_MS = 60_000;
/** In the queue behind other stages. */
const PATIENCE_MS = 180_000;

type Pace = Pick<Adapter, "gapMs" | "isOneAtATime">;

/**
 * Takes the service's next turn and returns 0, or else returns the milliseconds until that turn. The time is in the
 * service's row and by the database's clock, so all workers share it.
 */
export async function tryTurn(kind: SearchKind, { gapMs, isOneAtATime }: Pace): Promise<number> {
  const holdMs = gapMs + (isOneAtATime ? REQUEST_TIMEOUT_MS : 0);
  const taken = await execute`
    UPDATE "SearchService" SET "nextAt" = clock_timestamp() + ${holdMs}::int * interval '1 ms'
    WHERE kind = ${kind} AND ("nextAt" IS NULL OR "nextAt" <= clock_timestamp())`;
  if (taken) return 0;
  const [next] = await query<{ ms: number }>`
    SELECT greatest(1, extract(epoch FROM "nextAt" - clock_timestamp()) * 1000)::float8 AS ms
    FROM "SearchService" WHERE kind = ${kind}`;
  if (!next) throw new SearchBlocked(`An owner has removed ${SERVICES[kind].label}.`);
  return next.ms;
}

/** Makes a request in its turn. If the service then asks for a pause, every stage keeps it. */
export async function inTurn<Answer>(
  kind: SearchKind,
  pace: Pace,
  signal: AbortSignal,
  request: () => Promise<Answer>,
): Promise<Answer> {
  await awaitTurn(kind, pace, signal);
  let pauseMs = 0;
  try {
    return await request();
  } catch (error) {
    if (error instanceof SearchBlocked) pauseMs = error.waitMs ?? 0;
    throw error;
  } finally {
    // Where only one request is under way, its hold ends here. Otherwise a longer pause of another's stands.
    if (pauseMs || pace.isOneAtATime)
      await execute`
        UPDATE "SearchService" SET "nextAt" = greatest(
          clock_timestamp() + ${Math.ceil(Math.max(pauseMs, pace.gapMs))}::int * interval '1 ms',
          CASE WHEN ${!pace.isOneAtATime}::boolean THEN "nextAt" END)
        WHERE kind = ${kind}`;
  }
}

async function awaitTurn(kind: SearchKind, pace: Pace, signal: AbortSignal): Promise<void> {
  const { label } = SERVICES[kind];
  const deadline = Date.now() + PATIENCE_MS;
  for (let ms; (ms = await tryTurn(kind, pace));) {
    if (ms > LONGEST_PAUSE_MS)
      throw new SearchBlocked(
        `${label} has asked for a pause, which ends in ${plural(Math.ceil(ms / 60_000), "minute")}.`,
      );
    if (Date.now() > deadline) throw new SearchBlocked(`Too many searches are waiting for ${label}.`);
    // A hold can end early, so the row is read again after one gap at most.
    await sleep(Math.min(ms, pace.gapMs), undefined, { signal });
  }
}
