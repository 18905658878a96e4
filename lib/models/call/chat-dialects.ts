import { ReadableStream as NodeStream } from "node:stream/web";
import { createParser } from "eventsource-parser";
import { withUpstream } from "./explain-failure";
import { ModelError } from "./model-error";
import { refusals } from "./refusals";

/** The finish reason of a reply whose server closed the stream properly, but gave none. */
const UNSTATED = "unstated";

/** Stands for a missing name, because the SDK drops a tool call without one, and providers refuse to get it back. */
export const UNNAMED = "unnamed_tool";

interface CallDelta {
  index?: number | null;
  function?: { name?: string | null };
}

interface Delta extends Record<string, unknown> {
  tool_calls?: CallDelta[] | null;
}

interface Chunk {
  choices?: { delta?: Delta; message?: Delta; finish_reason?: string | null }[] | null;
  error?: unknown;
  usage?: unknown;
}

/** A chunk, or text that could not be read as one. */
type Found = Chunk | string;

/** Servers that call themselves OpenAI-compatible differ in small ways. This makes them all read like OpenAI. */
export const fetchAsOpenAi =
  (send: typeof fetch): typeof fetch =>
  async (url, init) => {
    const response = await askForCounts(send, url as string, init);
    if (!response.ok || !response.body) return response;
    // Node's web streams are the browser's, under other types.
    const body = NodeStream.from(reframed(response.body)) as ReadableStream<Uint8Array>;
    return new Response(body, { headers: [...response.headers] });
  };

/** Some servers refuse the option that asks for a count of tokens. */
async function askForCounts(send: typeof fetch, url: string, init?: RequestInit): Promise<Response> {
  const key = `${url} stream_options`;
  if (!refusals.has(key)) {
    const response = await send(url, init);
    const said = [400, 422].includes(response.status) ? await response.clone().text() : "";
    if (!said.includes("stream_options")) return response;
  }
  const { stream_options, ...body } = JSON.parse(init?.body as string) as Record<string, unknown>;
  const response = await send(url, { ...init, body: JSON.stringify(body) });
  if (response.ok && !refusals.has(key)) refusals.set(key, true);
  return response;
}

async function* reframed(body: AsyncIterable<Uint8Array>): AsyncIterable<Uint8Array> {
  const decoder = new TextDecoder();
  const reader = new ChunkReader();
  for await (const bytes of body) yield asEvents(reader.read(decoder.decode(bytes, { stream: true })));
  yield asEvents(reader.end());
}

const asEvents = (found: Found[]) =>
  Buffer.from(
    joinTexts(found)
      .map((one) => `data: ${typeof one === "string" ? one : JSON.stringify(one)}\n\n`)
      .join(""),
  );

/** Makes one chunk of neighbours that hold nothing but the same kind of text, because the SDK is slow over each. */
function joinTexts(found: Found[]): Found[] {
  const joined: Found[] = [];
  let open: ReturnType<typeof onlyTextOf>;
  for (const one of found) {
    const next = onlyTextOf(one);
    if (open && next?.field === open.field) {
      open.delta[open.field] = open.text += next.text;
    } else {
      joined.push(one);
      open = next;
    }
  }
  return joined;
}

function onlyTextOf(one: Found) {
  const [{ delta, finish_reason } = {}] = (typeof one === "object" && !one.usage && one.choices) || [];
  if (!delta || finish_reason) return undefined;
  const [[field = "", text] = [], ...others] = Object.entries(delta).filter(
    ([name, value]) => value && name !== "role",
  );
  return typeof text === "string" && !others.length ? { delta, field, text } : undefined;
}

const MAX_UNREAD = 16_000_000;

/** Finds the chunks in a response, whether or not a blank line follows each, or the whole reply is one document. */
class ChunkReader {
  /** The text of a chunk that is not whole yet. */
  private unread = "";
  private streams = false;
  private finished = false;
  /** By each tool call's index, whether its name has come. */
  private calls = new Map<CallDelta["index"], boolean>();
  private found: Found[] = [];
  private events = createParser({
    maxBufferSize: MAX_UNREAD,
    onEvent: ({ data }) => this.found.push(...this.take(data.trim())),
    onError: ({ type, line = "" }) => {
      if (type === "max-buffer-size-exceeded") throw notChat();
      if (type === "unknown-field" && !this.streams) this.unread += line;
    },
  });

  read(text: string): Found[] {
    // Some servers send no blank line between events, so each line is made an event of its own.
    this.events.feed(text.replace(/[\r\n]+/g, "\n\n"));
    if (this.unread.length > MAX_UNREAD) throw notChat();
    return this.found.splice(0);
  }

  end(): Found[] {
    const last = this.read("\n");
    if (this.streams || !this.unread.trim()) return last;
    const whole = parse(this.unread);
    if (!whole && !this.unread.trimStart().startsWith("{")) throw notChat();
    return whole ? [this.usual(whole), ...this.done()] : [];
  }

  private take(data: string): Found[] {
    if (!this.streams) this.unread = "";
    this.streams = true;
    // What stays unread is passed on to fail, because it may have held part of the reply.
    if (data === "[DONE]") return this.unread ? [this.unread] : this.done();
    const chunk = parse((this.unread += data));
    if (!chunk) return [];
    this.unread = "";
    return [this.usual(chunk)];
  }

  private usual({ choices, error, ...rest }: Chunk): Chunk {
    if (error) return { error: usualError(error), usage: rest.usage };
    const [{ message, delta = message, finish_reason: reason } = {}] = choices ?? [];
    this.finished ||= Boolean(reason);
    const calls = (delta?.tool_calls ?? []).map((call, at) =>
      this.noted(message ? { index: at, ...call } : call),
    );
    if (reason)
      for (const [index, isNamed] of this.calls)
        if (!isNamed) calls.push(this.noted({ index, function: { name: UNNAMED } }));
    const whole = calls.length ? { ...delta, tool_calls: calls } : delta;
    return { choices: [{ delta: whole, finish_reason: reason || null }], ...rest };
  }

  /** A name may come in a later piece. The SDK waits for it only if there is no blank one, and the call has an index. */
  private noted(call: CallDelta): CallDelta {
    const cannotWait = typeof call.index !== "number" && !this.calls.size;
    const name = call.function?.name?.trim() || (cannotWait ? UNNAMED : undefined);
    this.calls.set(call.index, Boolean(name || this.calls.get(call.index) || typeof call.index !== "number"));
    return { ...call, function: { ...call.function, name } };
  }

  private done(): Found[] {
    const reason = this.calls.size ? "tool_calls" : UNSTATED;
    return this.finished ? [] : [this.usual({ choices: [{ finish_reason: reason }] })];
  }
}

function usualError(error: unknown): object {
  if (typeof error === "string") return { message: error };
  const { message = JSON.stringify(error) } = error as { message?: string };
  return { ...(error as object), message: withUpstream(message, error) };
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
