import { randomId } from "@/components/ui/random-id";
import type { Client } from "@/lib/core/api/client";
import type { Contract, InputOf, OutputOf } from "@/lib/core/api/contract";
import { isAppError } from "@/lib/core/errors";

/** A second click can come after a quick reply, while the next page is still loading. */
const DOUBLE_CLICK_MS = 1000;

interface Sent {
  request: string;
  requestId: string;
  /** Gone if the reply was lost: the request then goes out again under its id. */
  reply?: Promise<unknown>;
  /** Until when the same request again is a repeat. */
  until: number;
}

/**
 * Makes a client's changes safe to repeat. A double click shares the first click's reply, and a retry after a lost
 * reply carries the first `requestId`, so that the server does not act twice.
 */
export function sendingOnce(client: Client): Client {
  // Once something else has been asked for, asking for the same again is meant, as in on, off, on.
  let last: Sent | undefined;

  function call<C extends Contract<"json">>(contract: C, input: InputOf<C>, signal?: AbortSignal) {
    if (contract.scope === "read") return client.call(contract, input, signal);
    const request = JSON.stringify([contract.name, input]);
    const first = last?.request === request && Date.now() < last.until ? last : undefined;
    if (first?.reply) return first.reply as Promise<OutputOf<C>>;

    const requestId = first?.requestId ?? randomId();
    const reply = client.call(contract, { requestId, ...input }, signal);
    const sent = (last = { request, requestId, reply, until: Infinity });
    reply.then(
      () => (sent.until = Date.now() + DOUBLE_CLICK_MS),
      (error: unknown) => {
        if (isAppError(error, "unavailable")) last = { request, requestId, until: Infinity };
        else sent.until = 0;
      },
    );
    return reply;
  }
  return { ...client, call };
}
