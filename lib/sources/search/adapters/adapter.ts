import type { WebScope } from "../scope";

/** How many results to ask for. */
export const RESULTS = 10;

export interface Result {
  url: string;
  title?: string | null;
  snippet?: string | null;
  /** When it was published, by the service's word. */
  date?: string | null;
  authors?: string;
  /** A paper's full text. */
  pdf?: string | null;
}

export interface ServiceRequest {
  /** After the address that the owner entered. */
  path: string;
  /** Empty values are left out. */
  query?: Record<string, string | undefined>;
  headers?: Record<string, string>;
  /** With it, the request is a POST. */
  json?: object;
}

/** A search service's format. Sending, throttling and the run's limits are the same for all, and not its business. */
export interface Adapter {
  /** The least time between two requests from the whole board. */
  gapMs: number;
  /** Whether a request must have ended before the gap to the next one begins. */
  isOneAtATime?: boolean;
  request(query: string, scope: WebScope, apiKey?: string): ServiceRequest;
  /** Reads a successful answer. Throws if it is not in the format, and `SearchBlocked` if it reports a failure. */
  read(body: string): Result[];
  /** The cause of a refusal, where this service gives a status a meaning of its own. */
  explain?(status: number, body: string): string | undefined;
}

/** A query with the `site:` operator that most web engines know. */
export const onSites = (query: string, { sites = [] }: WebScope) =>
  `${query} ${sites.map((site) => `site:${site}`).join(" OR ")}`.trim();

export const today = () => new Date().toISOString().slice(0, 10);
