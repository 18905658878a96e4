import type { AssistantModelMessage, ModelMessage, ToolSet } from "ai";
import { callParams } from "./call-params";
import { explainFailure } from "./explain-failure";
import { streamWithExtras } from "./extras";
import { LimitReached, ModelError } from "./model-error";
import { outputLimit } from "./output-limit";
import { ReplyReader } from "./reply-reader";
import { sdkOf } from "./sdk";
import { StallTimer } from "./stall-timer";
import type { Model, Usage } from "./types";

export interface ModelRequest {
  model: Model;
  system?: string;
  messages: ModelMessage[];
  /** Only their definitions are used. The caller executes them. */
  tools?: ToolSet;
  /** False asks for an answer without tools. Some servers ignore that, so the reply may still call one. */
  mayCallTools?: boolean;
  maxOutput?: number | null;
  /** Lowers `maxOutput` where the prompt leaves less room. */
  contextWindow?: number | null;
  signal?: AbortSignal;
  emit?(event: { type: "output" | "reasoning"; text: string }): void;
  /**
   * Told once what the call has used, also if it fails or is cancelled, unless it was refused. What the server did not
   * count is estimated. `cost` is given if the provider itself named the price.
   */
  spend?(usage: Usage, cost?: number): void;
}

export interface ToolCall {
  id: string;
  /** Empty if the model gave none. */
  name: string;
  /** Parsed by the tool's schema, unless there is a `problem`. */
  input: unknown;
  /** Why the call cannot be executed, in words for the model: it names no tool on offer, or its input is wrong. */
  problem?: string;
}

/** Plain JSON, so that it can be stored. */
export interface ModelReply {
  /** The tokens of the prompt by the server's own count; 0 if it gave none. */
  counted: number;
  /** Goes back unchanged in the next call, because it holds the signed reasoning that providers ask for. */
  message: AssistantModelMessage;
  /** May be empty: see `assertWritten`. */
  text: string;
  /** Each needs a result in the next call, those with a `problem` too. */
  toolCalls: ToolCall[];
  /** What the provider's own web search found. */
  sources: { url: string; title?: string }[];
  /** `truncated`: cut off by the token limit. `unconfirmed`: the server did not say why the reply ended. */
  ending: "complete" | "tool-calls" | "truncated" | "unconfirmed";
}

/**
 * One streamed call. It executes no tool and never repeats a call that may have cost something: its caller decides that from the ModelError.
 * When `signal` aborts, it throws the signal's reason.
 *
 * It asks the provider's package directly. `streamText` would add a tool loop, which we have, and ten streams for each piece.
 */
export async function callModel(request: ModelRequest): Promise<ModelReply> {
  const { model, signal } = request;
  const stop = new AbortController();
  const stopped = signal ? AbortSignal.any([signal, stop.signal]) : stop.signal;
  const stall = new StallTimer(model.connection, stopped, (error) => stop.abort(error));
  const limited = { ...request, maxOutput: outputLimit(request) };
  const reader = new ReplyReader(limited);
  try {
    const sdk = sdkOf(model).model;
    for await (const part of await streamWithExtras(model, sdk, await callParams(limited, stopped))) {
      stopped.throwIfAborted();
      await reader.read(part);
    }
    stopped.throwIfAborted();
    return reader.reply();
  } catch (error) {
    if (signal?.aborted) throw signal.reason;
    throw explainFailure(stop.signal.reason ?? error, model.connection, model.name);
  } finally {
    const { usage, cost } = reader.spending(stopped.aborted);
    if (usage) request.spend?.(usage, cost);
    stall.end();
    stop.abort();
  }
}

/** Throws if a reply that should be the answer has no text. */
export function assertWritten({ text, ending }: ModelReply, { connection }: Model): void {
  if (text.trim()) return;
  throw ending === "truncated"
    ? new LimitReached(
        "The model used up its output tokens before it wrote anything. Raise them in Settings → Models.",
      )
    : new ModelError(`${connection.id} sent an empty reply.`, {});
}
