import {
  stepCountIs,
  streamText,
  ToolChoiceViolationError,
  wrapLanguageModel,
  type LanguageModelUsage,
  type ModelMessage,
  type ToolSet,
} from "ai";
import { env } from "@/lib/core/env";
import { messageOf } from "@/lib/core/errors";
import { explainFailure } from "./explain-failure";
import { readFinish } from "./finish-reason";
import { LimitReached, ModelError } from "./model-error";
import { retrySteps } from "./retry-steps";
import { sdkOf } from "./sdk";
import type { Model, Usage } from "./types";

export type ReplyEvent =
  | { type: "output"; text: string }
  | { type: "reasoning"; text: string }
  | { type: "tool.called"; call: string; tool: string; input: string }
  | { type: "tool.returned"; call: string; output: string; failed: boolean };

interface ReplyRequest {
  model: Model;
  system?: string;
  messages: ModelMessage[];
  tools?: ToolSet;
  /** Calls in all. The last is offered no tool, so that it has to answer. */
  steps?: number;
  maxOutput?: number | null;
  signal?: AbortSignal;
  emit?(event: ReplyEvent): void;
  /** May throw to prevent the call. */
  beforeCall?(messages: ModelMessage[]): Promise<void>;
  afterCall?(usage: Usage): Promise<void>;
}

export interface Reply {
  text: string;
  /** Where in `text` the last call's part begins, after what the model said between tool calls. */
  lastStep: number;
  /** Cut off by the token limit. */
  truncated: boolean;
  /** The server did not say why the reply ended. */
  unconfirmed: boolean;
  sources: { url: string; title?: string }[];
}

const MAX_CHARACTERS = 4_000_000;

/** Some servers ignore `tool_choice`, so the model is told as well. */
const LAST_STEP: ModelMessage = {
  role: "user",
  content: "You can call no more tools. Give your reply now, from what you have.",
};

/** One reply, with its tool calls. It never starts over: whoever calls it decides that from the ModelError. */
export async function streamReply(request: ReplyRequest): Promise<Reply> {
  const { model, signal, emit, steps = 1 } = request;
  const { id } = model.connection;
  const stop = new AbortController();
  const stopped = signal ? AbortSignal.any([signal, stop.signal]) : stop.signal;
  const stall = setTimeout(
    () => stop.abort(new ModelError(`${id} sent nothing for ${env.stallSeconds()} seconds.`, {})),
    env.stallSeconds() * 1000,
  );
  // The SDK swallows or rewraps what a callback throws, so it travels as the reason for an abort.
  const guarded = (work?: Promise<void>) => work?.catch((error: unknown) => stop.abort(error));
  const reply: Reply = { text: "", lastStep: 0, truncated: false, unconfirmed: false, sources: [] };
  let reasoned = 0;
  let usedAllTokens = false;
  const show = (piece: string) => {
    if (!piece || stopped.aborted) return;
    const text = reply.lastStep && reply.lastStep === reply.text.length ? `\n\n${piece}` : piece;
    reply.text += text;
    if (reply.text.length <= MAX_CHARACTERS) emit?.({ type: "output", text });
    else stop.abort(new LimitReached(`The reply passed ${MAX_CHARACTERS} characters.`));
  };

  try {
    const { fullStream } = streamText({
      model: wrapLanguageModel({
        model: sdkOf(model).model,
        middleware: retrySteps(model, () => stall.refresh()),
      }),
      system: request.system || undefined,
      messages: request.messages,
      tools: request.tools,
      maxOutputTokens: request.maxOutput ?? undefined,
      providerOptions: {
        openai: { store: false },
        // Each tool step sends everything again. The other vendors cache that by themselves.
        anthropic: steps > 1 ? { cacheControl: { type: "ephemeral" } } : {},
      },
      stopWhen: stepCountIs(steps),
      maxRetries: 0,
      abortSignal: stopped,
      onError() {},
      async prepareStep({ stepNumber, messages }) {
        await guarded(request.beforeCall?.(messages));
        const isLast = stepNumber > 0 && stepNumber === steps - 1;
        return isLast ? { toolChoice: "none", messages: [...messages, LAST_STEP] } : undefined;
      },
      onStepFinish: ({ usage }) => {
        const counted = usageOf(usage);
        return guarded(counted && request.afterCall?.(counted));
      },
    });

    for await (const part of fullStream) {
      stall.refresh();
      if (part.type === "error")
        throw ToolChoiceViolationError.isInstance(part.error) ? outOfSteps() : part.error;
      if (part.type === "start-step") reply.lastStep = reply.text.length;
      else if (part.type === "text-delta") show(part.text);
      else if (part.type === "reasoning-delta") {
        if ((reasoned += part.text.length) > MAX_CHARACTERS)
          throw new LimitReached(`The model's reasoning passed ${MAX_CHARACTERS} characters.`);
        emit?.({ type: "reasoning", text: part.text });
      } else if (part.type === "tool-call")
        emit?.({
          type: "tool.called",
          call: part.toolCallId,
          tool: part.toolName,
          input: asText(part.input),
        });
      else if (part.type === "tool-result")
        emit?.({ type: "tool.returned", call: part.toolCallId, output: asText(part.output), failed: false });
      else if (part.type === "tool-error")
        emit?.({ type: "tool.returned", call: part.toolCallId, output: messageOf(part.error), failed: true });
      else if (part.type === "source" && part.sourceType === "url") reply.sources.push(part);
      else if (part.type === "finish-step")
        usedAllTokens = !!request.maxOutput && part.usage.outputTokens === request.maxOutput;
      else if (part.type === "finish") {
        Object.assign(reply, readFinish(part, usedAllTokens));
        assertFinished(id, part.finishReason, part.rawFinishReason);
      }
    }
    stopped.throwIfAborted();
    if (reply.text.slice(reply.lastStep).trim() || isBegun(reply.text)) return reply;
    throw reply.truncated
      ? new LimitReached(
          "The model used up its output tokens before it wrote anything. Raise them in Settings → Models.",
        )
      : new ModelError(`${id} sent an empty reply.`, {});
  } catch (error) {
    throw stopped.aborted ? stopped.reason : explainFailure(error, model.connection, model.name);
  } finally {
    clearTimeout(stall);
    stop.abort();
  }
}

/** Whether text holds the start of a document, and not just remarks such as "Let me look". */
export const isBegun = (text: string) => /^#{1,6} /m.test(text);

const outOfSteps = () =>
  new LimitReached(
    "The model was still calling tools at the limit of steps. Raise the swarm's limits.steps.",
  );

function assertFinished(provider: string, reason: string, raw: string | undefined): void {
  if (reason === "content-filter")
    throw new LimitReached(`${provider} withheld the reply (${raw ?? reason}).`);
  if (reason === "tool-calls") throw outOfSteps();
  if (reason === "error" || (reason === "other" && !raw))
    throw new ModelError(`The stream from ${provider} ended before the reply did.`, {});
}

function usageOf({ inputTokens, outputTokens, inputTokenDetails }: LanguageModelUsage): Usage | undefined {
  if (!inputTokens && !outputTokens) return undefined;
  const cached = inputTokenDetails.cacheReadTokens ?? 0;
  return { input: Math.max(0, (inputTokens ?? 0) - cached), cached, output: outputTokens ?? 0 };
}

const asText = (value: unknown) => (typeof value === "string" ? value : (JSON.stringify(value) ?? ""));
