import { randomId } from "@/components/ui/random-id";
import type { Client } from "@/lib/api/client";
import type { Contract, InputOf, OutputOf } from "@/lib/api/contract";
import { isAppError } from "@/lib/errors";

/** A second click can come after a quick reply, while the next page is still loading. */
const DOUBLE_CLICK_MS = 1000;

interface Sent {
  requestId: string;
  /** Gone if the reply was lost: the request then goes out again under its id. */
  reply?: Promise<unknown>;
  endedAt?: number;
}

/**
 * Makes a client's changes safe to repeat. A double click shares the first click's reply, and a retry after a lost
 * reply carries the first `requestId`, so that the server does not act twice.
 */
export function sendingOnce(client: Client): Client {
  const recent = new Map<string, Sent>();

  /** Once something else has been done, asking for the same again is meant. */
  function forgetAllBut(request: string) {
    for (const [other, { reply, endedAt }] of recent)
      if (endedAt && (other !== request || (reply && Date.now() - endedAt > DOUBLE_CLICK_MS)))
        recent.delete(other);
  }

  function call<C extends Contract<"json">>(contract: C, input: InputOf<C>, signal?: AbortSignal) {
    if (contract.scope === "read") return client.call(contract, input, signal);
    const request = JSON.stringify([contract.name, input]);
    forgetAllBut(request);
    const { requestId = randomId(), reply } = recent.get(request) ?? {};
    if (reply) return reply as Promise<OutputOf<C>>;

    const sending = client.call(contract, { requestId, ...input }, signal);
    recent.set(request, { requestId, reply: sending });
    sending.then(
      () => recent.set(request, { requestId, reply: sending, endedAt: Date.now() }),
      (error: unknown) =>
        isAppError(error, "unavailable")
          ? recent.set(request, { requestId, endedAt: Date.now() })
          : recent.delete(request),
    );
    return sending;
  }
  return { ...client, call };
}
