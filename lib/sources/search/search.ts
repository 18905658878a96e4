import { oneLine } from "@/lib/core/text";
import { webAddress } from "../address";
import { ADAPTERS } from "./adapters";
import type { Result } from "./adapters/adapter";
import { askService, withoutKey } from "./ask-service";
import { SearchBlocked } from "./blocked";
import { SERVICES } from "./kinds";
import { readDate, type WebScope } from "./scope";
import type { Service } from "./services";
import { inTurn, LONGEST_PAUSE_MS } from "./throttle";

const MAX_TITLE = 300;
const MAX_SNIPPET = 600;
/** The longest that an agent can ask to fetch. */
const MAX_ADDRESS = 2000;

interface Request {
  query: string;
  /** Passed on so that more of the results fit. The caller still has to enforce it. */
  scope?: WebScope;
  signal: AbortSignal;
}

/** A service's results, best first. An empty list means that it found nothing; all else throws `SearchBlocked`. */
export async function search(service: Service, { query, scope = {}, signal }: Request): Promise<Result[]> {
  const { kind, key, apiKey } = service;
  if (key === "lost")
    throw new SearchBlocked(
      `The key of ${SERVICES[kind].label} cannot be decrypted. An owner must enter it again in Settings → Tools.`,
    );
  const adapter = ADAPTERS[kind];
  const ask = () =>
    inTurn(kind, adapter, signal, () =>
      askService(service, adapter, adapter.request(query, scope, apiKey), signal),
    );
  const results = await ask().catch((error: unknown) => {
    if (error instanceof SearchBlocked && (error.waitMs ?? Infinity) <= LONGEST_PAUSE_MS) return ask();
    throw error;
  });
  return results.flatMap((result) => tidy(result, service) ?? []);
}

/** Each field becomes one line of bounded length, so that a page's text cannot pose as another result. */
function tidy(result: Result, service: Service): Result | null {
  const line = (text: string | null | undefined, most: number) => {
    const whole = oneLine(withoutKey(text ?? "", service));
    return whole.length > most ? `${whole.slice(0, most).replace(/\p{Surrogate}/gu, "")}…` : whole;
  };
  const address = (text?: string | null) => {
    const url = webAddress(text ?? "");
    return url && url.length <= MAX_ADDRESS && url === withoutKey(url, service) ? url : undefined;
  };
  const url = address(result.url);
  if (!url) return null;
  return {
    url,
    pdf: address(result.pdf),
    title: line(result.title, MAX_TITLE),
    authors: line(result.authors, MAX_TITLE),
    snippet: line(result.snippet, MAX_SNIPPET),
    date: readDate(result.date),
  };
}
