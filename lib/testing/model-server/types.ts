import type { IncomingHttpHeaders } from "node:http";

interface ModelRequest {
  model: string;
  system: string;
  /** A tool's result has the role `tool`. */
  messages: { role: string; content: string }[];
  /** The names of the tools on offer, the provider's own included. */
  tools: string[];
}

export interface ModelCall extends ModelRequest {
  provider: string;
  apiKey: string | undefined;
  /** The request as it arrived. */
  raw: { url: string; headers: IncomingHttpHeaders; body: unknown };
  /** The system prompt and every message. */
  all: string;
  /** What the reply reports. */
  counts: typeof USAGE;
  /** The last user message. */
  last: string;
  /** Resolves when the reply has ended or the caller has hung up. */
  closed: Promise<void>;
}

export type Step =
  | string
  | { reasoning: string }
  | { tool: string; input: object; namespace?: string }
  /** A result of the provider's own web search. Only Anthropic's and Google's formats send it. */
  | { source: string }
  /** Reports this many input tokens. Anthropic's format has reported its own by then. */
  | { counted: number }
  /** Refuses the request. It must be the first step. */
  | { status: number; message?: string; retryAfter?: number | string }
  /** `drop` breaks the socket, `end` closes the stream early but cleanly, `truncate` reports the token limit. */
  | { fault: "drop" | "end" | "stall" | "truncate" };

export type Script = (call: ModelCall) => Iterable<Step> | AsyncIterable<Step>;

/** What a reply reports, with more input for a longer prompt. The cached tokens are among the input tokens. */
export const USAGE = { input: 100, cached: 40, output: 20 };

export interface WireFormat<Body> {
  keyHeader: string;
  /** How a reply is streamed, if not as server-sent events. */
  framing?: { type: string; frame(data: unknown, name?: string): string | Uint8Array };
  /** The answer to any request that is not a call to a model. */
  models(names: string[], url: string): unknown;
  error(status: number, message: string): unknown;
  read(body: Body, url: string): ModelRequest;
  writer(
    send: (data: unknown, name?: string) => void,
    counts: typeof USAGE,
  ): {
    start(): void;
    text(piece: string): void;
    reasoning(piece: string): void;
    tool(id: string, name: string, input: object, namespace?: string): void;
    source?(url: string): void;
    finish(reason: "stop" | "tool" | "length"): void;
  };
}

export type Content = string | { text?: string; content?: Content }[] | null | undefined;

export const textOf = (content: Content): string =>
  Array.isArray(content)
    ? content.map((part) => part.text ?? textOf(part.content)).join("")
    : (content ?? "");

/** For the two formats in which the system prompt is a message like any other. */
export function splitSystem(messages: ModelRequest["messages"]) {
  const isSystem = ({ role }: { role: string }) => role === "system" || role === "developer";
  return {
    system: messages
      .filter(isSystem)
      .map(({ content }) => content)
      .join("\n"),
    messages: messages.filter((message) => !isSystem(message)),
  };
}
