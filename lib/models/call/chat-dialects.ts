import { createParser } from "eventsource-parser";
import { ModelError } from "./model-error";

/** The finish reason of a reply whose server closed the stream properly, but gave none. */
const UNSTATED = "unstated";

interface Delta {
  tool_calls?: object[] | null;
}

interface Chunk {
  choices?: { delta?: Delta; message?: Delta; finish_reason?: string | null }[] | null;
  error?: unknown;
}

/** Servers that call themselves OpenAI-compatible differ in small ways. This makes them all read like OpenAI. */
export const fetchAsOpenAi =
  (send: typeof fetch): typeof fetch =>
  async (url, init) => {
    let response = await send(url, init);
    if ([400, 422].includes(response.status) && (await response.clone().text()).includes("stream_options")) {
      const { stream_options, ...body } = JSON.parse(init?.body as string) as Record<string, unknown>;
      response = await send(url, { ...init, body: JSON.stringify(body) });
    }
    if (!response.ok || !response.body) return response;
    const events = response.body.pipeThrough(reframing());
    return new Response(events, { headers: [...response.headers] });
  };

function reframing(): TransformStream<Uint8Array, Uint8Array> {
  const decoder = new TextDecoder();
  const reader = new ChunkReader();
  const pass = (data: string[], out: TransformStreamDefaultController<Uint8Array>) =>
    out.enqueue(Buffer.from(data.map((one) => `data: ${one}\n\n`).join("")));
  return new TransformStream({
    transform: (bytes, out) => pass(reader.read(decoder.decode(bytes, { stream: true })), out),
    flush: (out) => pass(reader.end(), out),
  });
}

const MAX_UNREAD = 16_000_000;

/** Finds the chunks in a response, whether or not a blank line follows each, or the whole reply is one document. */
class ChunkReader {
  /** The text of a chunk that is not whole yet. */
  private unread = "";
  private streams = false;
  private finished = false;
  private callsTools = false;
  private found: string[] = [];
  private events = createParser({
    maxBufferSize: MAX_UNREAD,
    onEvent: ({ data }) => this.found.push(...this.take(data.trim())),
    onError: ({ type, line = "" }) => {
      if (type === "max-buffer-size-exceeded") throw notChat();
      if (type === "unknown-field" && !this.streams) this.unread += line;
    },
  });

  read(text: string): string[] {
    // Some servers send no blank line between events, so each line is made an event of its own.
    this.events.feed(text.replace(/[\r\n]+/g, "\n\n"));
    if (this.unread.length > MAX_UNREAD) throw notChat();
    return this.found.splice(0);
  }

  end(): string[] {
    const last = this.read("\n");
    if (this.streams || !this.unread.trim()) return last;
    const whole = parse(this.unread);
    if (!whole && !this.unread.trimStart().startsWith("{")) throw notChat();
    return whole ? [this.usual(whole), ...this.done()] : [];
  }

  private take(data: string): string[] {
    if (!this.streams) this.unread = "";
    this.streams = true;
    // What stays unread is passed on to fail, because it may have held part of the reply.
    if (data === "[DONE]") return this.unread ? [this.unread] : this.done();
    const chunk = parse((this.unread += data));
    if (!chunk) return [];
    this.unread = "";
    return [this.usual(chunk)];
  }

  private usual({ choices, error, ...rest }: Chunk): string {
    if (error) return JSON.stringify({ error: typeof error === "string" ? { message: error } : error });
    const [{ message, delta = message, finish_reason: reason } = {}] = choices ?? [];
    this.finished ||= Boolean(reason);
    this.callsTools ||= Boolean(delta?.tool_calls?.length);
    return JSON.stringify({ ...rest, choices: [{ delta, finish_reason: reason || null }] });
  }

  private done(): string[] {
    const reason = this.callsTools ? "tool_calls" : UNSTATED;
    return this.finished ? [] : [this.usual({ choices: [{ finish_reason: reason }] })];
  }
}

const notChat = () =>
  new ModelError("The server's answer is not a chat reply. Check its address; most end in /v1.");

function parse(text: string): Chunk | undefined {
  try {
    const value: unknown = JSON.parse(text);
    return typeof value === "object" && value ? value : undefined;
  } catch {
    return undefined;
  }
}
