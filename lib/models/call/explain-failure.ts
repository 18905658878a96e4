import type { APICallError } from "ai";
import { retryAfterMs } from "@/lib/core/retry-after";
import { ContextTooLong, ModelError, ToolsRefused } from "./model-error";
import type { Connection } from "./types";

const MAX_WAIT_MS = 15 * 60_000;
const TOO_LONG =
  /context.{0,10}(length|window|size)|(?<!(?:took|taking|waited) )too long|too many tokens|exceeds the maximum number of tokens/i;
const WINDOW =
  /(?:context (?:length|window|size|limit)(?: is(?: only)?| of)?|tokens allowed|"n_ctx":)[ (]*(\d[\d,]{2,})|> (\d{3,}) maximum/i;

const UNREACHED = /ECONNREFUSED|ENOTFOUND|EAI_AGAIN|EHOSTUNREACH|connect timeout/i;
const TOOLS = String.raw`\b(?:tools?|tool_choice|function.call\w*)\b`;
const NO_TOOLS = new RegExp(
  `(?:n[o']t support|that support|cannot use|unsupported|unrecognized|unknown (?:field|param)).{0,40}${TOOLS}|` +
    `${TOOLS}.{0,50}(?:not (?:supported|enabled|permitted|allowed)|unsupported|requires --)`,
  "i",
);
const NO_MODEL = /model.{0,80}(?:not found|does not exist)|not a valid model|(?:invalid|unknown) model/i;
const NO_CREDIT = /insufficient.quota|check your plan and billing|credit balance/i;
const NEVER_FITS = /request too large for/i;
const OVERLOADED = /overload|at capacity|(?:server|service) (?:is )?(?:busy|unavailable)/i;

/** Inside a stream an error has no status, only a type or a code in words. */
const STATUS_BY_TYPE: [RegExp, number][] = [
  [/overloaded|unavailable/i, 529],
  [/rate.?limit|throttl|too.?many.?requests|resource.exhausted/i, 429],
  [/authentication|permission/i, 401],
  [/invalid.request|validation/i, 400],
];

interface Refusal {
  status: number;
  said: string;
  headers?: Record<string, string>;
}

/** Goes by name, so that listing models does not load the SDK. */
export const isCallError = (error: unknown): error is APICallError =>
  error instanceof Error && error.name === "AI_APICallError";

/** Turns whatever the SDK or the network threw into words for the person who has to fix it. */
export function explainFailure(error: unknown, connection: Connection, model?: string): ModelError {
  if (error instanceof ModelError) return error;
  if (error instanceof Error && error.cause instanceof ModelError) return error.cause;
  if (isCallError(error) && error.statusCode && error.statusCode >= 300)
    return explainRefusal(
      { status: error.statusCode, said: wordsOf(error), headers: error.responseHeaders },
      connection,
      model,
    );
  const { host } = new URL(connection.baseUrl);
  const cause = redact(rootCause(error), connection);
  const status = statusInStream(error, cause);
  if (status) return explainRefusal({ status, said: cause }, connection, model);
  const advice = UNREACHED.test(cause) ? " Check that it is running, and that its address is right." : "";
  return new ModelError(`The call to ${connection.id} at ${host} failed: ${sentence(cause)}${advice}`, {});
}

export function explainRefusal({ status, said, headers }: Refusal, connection: Connection, model?: string) {
  const answered = `${connection.id} answered ${status}: ${sentence(redact(said, connection))}`;
  if (status === 401 || status === 403 || /API key not valid/i.test(said))
    return new ModelError(
      `Check the ${connection.accessKeys || connection.serviceAccount ? "credentials and rights" : "API key"} of ${connection.id} in Settings → Models. ${answered}`,
    );
  if (status <= 500 && NO_TOOLS.test(said)) return new ToolsRefused(answered);
  if (model && (status === 404 || (status === 400 && NO_MODEL.test(said))))
    return new ModelError(
      `Check that ${connection.id} has a model "${model}", and that its address is right. ${answered}`,
    );
  if (status < 400 || status === 404)
    return new ModelError(
      `Check the address of ${connection.id} in Settings → Models${connection.kind === "compatible" ? "; most end in /v1" : ""}. ${answered}`,
    );
  // This is worded like a rate limit, but no wait helps a request that is larger than a whole minute's share.
  if (NEVER_FITS.test(said))
    return new ModelError(
      `The request is larger than your plan with ${connection.id} allows. Raise that limit, or use another model or fewer context files. ${answered}`,
    );
  if (status === 413 || ([400, 422].includes(status) && TOO_LONG.test(said))) {
    const message = `The context does not fit the model. Use a larger model or fewer context files. ${answered}`;
    // A 413 that does not name the context may be a proxy's limit, or a plan's.
    return TOO_LONG.test(said) ? new ContextTooLong(message, windowIn(said)) : new ModelError(message);
  }
  // Google words a limit a minute like a lack of credit, and names the wait only in its message.
  const afterMs = retryAfterMs(headers?.["retry-after"] ?? /(?:retry|again) in ([\d.]+) ?s/i.exec(said)?.[1]);
  if ((status < 500 && ![408, 409, 429].includes(status)) || (NO_CREDIT.test(said) && !afterMs))
    return new ModelError(answered);
  if (afterMs && afterMs > MAX_WAIT_MS)
    return new ModelError(`Try again in ${Math.ceil(afterMs / 60_000)} minutes. ${answered}`);
  const busy = [429, 503, 529].includes(status) || OVERLOADED.test(said);
  return new ModelError(answered, busy ? { afterMs, busy } : { afterMs });
}

function windowIn(said: string): number | undefined {
  const named = WINDOW.exec(said)?.slice(1).find(Boolean);
  return named ? Number(named.replaceAll(",", "")) : undefined;
}

/** A failure's message. The SDK parses only its vendor's errors; for others the words are in the response body. */
export function wordsOf({ message, responseBody = "", data }: APICallError): string {
  if (data) return withUpstream(message, errorIn(responseBody));
  return !responseBody.trim() || responseBody.trimStart().startsWith("<") ? message : responseBody;
}

function errorIn(body: string): unknown {
  try {
    return (JSON.parse(body) as { error?: unknown }).error;
  } catch {
    return undefined;
  }
}

/** OpenRouter's own message is "Provider returned error". The vendor's is beside it. */
export function withUpstream(message: string, error: unknown): string {
  const raw = (error as { metadata?: { raw?: unknown } } | null | undefined)?.metadata?.raw;
  return raw ? `${message}: ${typeof raw === "string" ? raw : JSON.stringify(raw)}` : message;
}

/** Once a stream has begun with 200, a refusal can only come inside it. */
function statusInStream(error: unknown, said: string): number | undefined {
  if (error instanceof Error) return undefined;
  const { statusCode, code, type } = (error ?? {}) as { statusCode?: number; code?: string; type?: string };
  const status = Number(statusCode ?? code);
  if (status >= 400 && status < 600) return status;
  const named = STATUS_BY_TYPE.find(([words]) => words.test(`${type} ${code}`))?.[1];
  if (named) return named;
  if (NO_CREDIT.test(said)) return 402;
  if (TOO_LONG.test(said)) return 400;
  return OVERLOADED.test(said) ? 529 : undefined;
}

/** An error in the middle of a stream arrives as the provider's own JSON, not as an Error. */
function rootCause(error: unknown, depth = 0): string {
  if (typeof error !== "object" || !error) return String(error);
  const { cause, error: inner, message, code } = error as Record<string, unknown>;
  if ((cause ?? inner) && depth < 5) return rootCause(cause ?? inner, depth + 1);
  return String(message || code || JSON.stringify(error));
}

/** Some servers quote the key that they refuse. */
const redact = (text: string, { apiKey, accessKeys }: Connection) =>
  [apiKey, accessKeys?.accessKeyId]
    .reduce<string>((rest, key) => (key ? rest.replaceAll(key, "[key]") : rest), text)
    .slice(0, 1000);

const sentence = (text: string) => text.trim().replace(/(?<![.!?])$/, ".");
