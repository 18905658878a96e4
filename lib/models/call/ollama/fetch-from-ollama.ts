import { formatNumber } from "@/lib/core/text";
import { ContextTooLong } from "../model-error";
import { estimatedTokens } from "../spending";
import type { Model } from "../types";
import { fromOllama, toOllama, type ChatRequest } from "./translate";
import { largestWindow, windowFor } from "./window";

const ROOM_FOR_REPLY = 8192;

/** Answers the SDK's Chat Completions requests from Ollama's own API, where the window can be set. */
export const fetchFromOllama =
  (model: Model, send: typeof fetch): typeof fetch =>
  async (_, init) => {
    const text = init?.body as string;
    const request = JSON.parse(text) as ChatRequest;
    let tokens = estimatedTokens(text) + (request.max_tokens ?? ROOM_FOR_REPLY);
    for (;;) {
      const window = await windowFor(model, tokens);
      const body = JSON.stringify(toOllama(request, window));
      const response = await send(`${model.connection.baseUrl}/api/chat`, { ...init, body });
      if (response.ok) return new Response(response.body?.pipeThrough(fromOllama()));
      const said = await response.text();
      if (!/exceeds the (?:available )?context/.test(said)) return new Response(said, response);
      if (window >= largestWindow(model)) throw tooLong(model, window);
      // The estimate was too low for this model's tokenizer. A refusal costs nothing.
      tokens = 2 * window;
    }
  };

function tooLong({ name, window }: Model, size: number) {
  const advice = window?.size ? "Raise its context window in Settings → Models" : "Use a larger model";
  return new ContextTooLong(
    `The context is too long for ${name}, which takes ${formatNumber(size)} tokens. Nothing was cut. ${advice}, or give it less to read.`,
    size,
  );
}
