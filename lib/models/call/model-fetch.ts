import { STATUS_CODES } from "node:http";
import { request, type Dispatcher } from "undici";
import { dispatcher } from "@/lib/core/outgoing/dispatchers";
import { streamOf } from "./stream-of";
import { StallTimer } from "./stall-timer";

const WITHOUT_BODY = [204, 205, 304];

/**
 * How providers are called: a `fetch` for bodies of text, on undici's `request`, which spares each streamed piece three streams. It follows
 * no redirect, which would carry the key to another address. Only a `StallTimer` gives up on silence, because a local
 * model can take many minutes to read a prompt.
 */
export const modelFetch = (async (url: string, init: RequestInit = {}) => {
  const { statusCode: status, ...reply } = await request(url, {
    dispatcher,
    method: (init.method ?? "GET") as Dispatcher.HttpMethod,
    headers: Object.fromEntries(new Headers(init.headers)),
    body: init.body as string | undefined,
    signal: init.signal,
    headersTimeout: 0,
    bodyTimeout: 0,
  });
  const stall = init.signal && StallTimer.of(init.signal);
  stall?.heardHeaders();
  const bytes = stall && status < 300 ? stall.watching(reply.body) : reply.body;
  return new Response(WITHOUT_BODY.includes(status) ? null : streamOf(bytes), {
    status,
    statusText: STATUS_CODES[status],
    headers: Object.entries(reply.headers).map(([name, value]): [string, string] => [name, String(value)]),
  });
}) as typeof fetch;
