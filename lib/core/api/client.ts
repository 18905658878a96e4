import { createParser, type EventSourceMessage } from "eventsource-parser";
import { AppError, type ErrorCode } from "../errors";
import type { Contract, InputOf, OutputOf } from "./contract";
import { hasBody, pathFields } from "./route";
import { untilSilent } from "./until-silent";

export const API_ROOT = "/api/v1";

/** Several heartbeats of a stream. */
const LONGEST_SILENCE_MS = 20_000;

/** The address of an operation, for a link to a download or an EventSource. */
export function urlOf<C extends Contract>(contract: C, input: InputOf<C>): string {
  const path = contract.path.replace(/\{(\w+)\}/g, (_, field: string) =>
    encodeURIComponent(`${input[field]}`),
  );
  const query = new URLSearchParams();
  if (!hasBody(contract))
    for (const [field, value] of otherFields(contract, input))
      for (const item of [value].flat()) if (item != null) query.append(field, `${item}`);
  return `${API_ROOT}${path}${query.size ? `?${query}` : ""}`;
}

function otherFields(contract: Contract, input: object) {
  const inPath = pathFields(contract);
  return Object.entries(input).filter(([field]) => !inPath.includes(field)) as [string, unknown][];
}

interface ClientOptions {
  baseUrl?: string;
  headers?: Record<string, string>;
  fetch?: (request: Request) => Promise<Response>;
}

/** A typed client for the browser, the CLI and tests. A refusal is thrown as the AppError that it was. */
export function createClient({ baseUrl = "", headers, fetch: own }: ClientOptions = {}) {
  const asUnreachable = (signal?: AbortSignal) => (error: unknown) => {
    if (signal?.aborted) throw error;
    throw new AppError(
      "unavailable",
      `Cannot reach swarmboard${baseUrl && ` at ${baseUrl}`}. Is it running?`,
    );
  };

  async function request<C extends Contract>(contract: C, input: InputOf<C>, signal?: AbortSignal) {
    const body = hasBody(contract)
      ? JSON.stringify(Object.fromEntries(otherFields(contract, input)))
      : undefined;
    const init = {
      method: contract.method,
      headers: { ...headers, ...(body && { "content-type": "application/json" }) },
      body,
      signal,
    };
    const url = baseUrl + urlOf(contract, input);
    // `fetch` would copy a `Request`, and pass its body through another stream.
    const response = await (own ? own(new Request(url, init)) : fetch(url, init)).catch(
      asUnreachable(signal),
    );
    if (!response.ok) throw await refusalOf(response);
    return response;
  }

  return {
    async call<C extends Contract<"json">>(contract: C, input: InputOf<C>, signal?: AbortSignal) {
      const response = await request(contract, input, signal);
      return (await response.json().catch(asUnreachable(signal))) as OutputOf<C>;
    },

    download: <C extends Contract<"download">>(contract: C, input: InputOf<C>) => request(contract, input),

    /** One connection's events. To go on after it drops, call again with `after`. */
    async *stream<C extends Contract<"stream">>(contract: C, input: InputOf<C>, signal?: AbortSignal) {
      const { body } = await request(contract, input, signal);
      if (!body) return;
      const events: EventSourceMessage[] = [];
      const parser = createParser({ onEvent: (event) => events.push(event) });
      const decoder = new TextDecoder();
      for await (const bytes of untilSilent(body, LONGEST_SILENCE_MS)) {
        parser.feed(decoder.decode(bytes, { stream: true }));
        for (const { id = 0, data } of events.splice(0))
          yield { id: Number(id), data: JSON.parse(data) as OutputOf<C> };
      }
    },
  };
}

export type Client = ReturnType<typeof createClient>;

async function refusalOf(response: Response): Promise<AppError> {
  const body = (await response.json().catch(() => null)) as {
    error?: { code?: ErrorCode; message: string; details?: unknown };
  } | null;
  if (body?.error?.code) return new AppError(body.error.code, body.error.message, body.error.details);
  // Not our own answer: a proxy's, or another program's at that address.
  if (response.status === 413) return new AppError("too_large", "A proxy refused the request as too large.");
  return new AppError("unavailable", `The server answered ${response.status} ${response.statusText}.`);
}
