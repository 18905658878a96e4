import { once } from "node:events";
import type http from "node:http";
import { json } from "node:stream/consumers";
import { serveLoopback } from "./loopback";
import { anthropic } from "./model-server/anthropic";
import { azure } from "./model-server/azure";
import { bedrock, bedrockClaude } from "./model-server/bedrock";
import { compatible } from "./model-server/compatible";
import { google } from "./model-server/google";
import { ollama } from "./model-server/ollama";
import { openai } from "./model-server/openai";
import { fileOf, presetScript, wellFormedReply } from "./model-server/preset-script";
import { USAGE, type ModelCall, type Script, type WireFormat } from "./model-server/types";
import { vertex, vertexClaude } from "./model-server/vertex";

export { fileOf, presetScript, wellFormedReply };
export type { Script, Step } from "./model-server/types";

const FORMATS: Record<string, WireFormat<unknown>> = {
  compatible,
  anthropic,
  openai,
  google,
  ollama,
  azure,
  bedrock,
  vertex,
};

function formatAt(url: string, provider: string): WireFormat<unknown> | undefined {
  if (url.endsWith("/invoke-with-response-stream")) return bedrockClaude;
  return url.endsWith(":streamRawPredict") ? vertexClaude : FORMATS[provider];
}

const EVENTS = {
  type: "text/event-stream",
  frame: (data: unknown, name?: string) =>
    `${name ? `event: ${name}\n` : ""}data: ${typeof data === "string" ? data : JSON.stringify(data)}\n\n`,
};

/**
 * A loopback server that speaks each provider's streaming protocol, under its kind's name:
 * /compatible/v1, /anthropic/v1, /ollama and so on. It lists the models `small` and `large`, and answers to any name.
 */
export async function startModelServer(script: Script = presetScript, port = 0) {
  const calls: ModelCall[] = [];

  async function serve(request: http.IncomingMessage, response: http.ServerResponse) {
    const { url = "", headers } = request;
    const provider = url.split("/")[1] ?? "";
    const format = formatAt(url, provider);
    if (!format) return void response.writeHead(404).end();
    const sendJson = (status: number, body: unknown, headers = {}) =>
      void response
        .writeHead(status, { "content-type": "application/json", ...headers })
        .end(JSON.stringify(body));
    const apiKey = headers[format.keyHeader]?.toString().replace(/^Bearer /, "");
    if (apiKey === "wrong") return sendJson(401, format.error(401, "The key is not valid."));
    if (request.method === "GET" || url.endsWith("/api/show"))
      return sendJson(200, format.models(["small", "large"], url));

    const body = await json(request);
    const read = format.read(body, url);
    const all = [read.system, ...read.messages.map(({ content }) => content)].join("\n");
    const call: ModelCall = {
      ...read,
      provider,
      apiKey,
      raw: { url, headers, body },
      all,
      counts: { ...USAGE, input: Math.max(USAGE.input, Math.ceil(all.length / 4)) },
      last: read.messages.findLast(({ role }) => role === "user")?.content ?? "",
      closed: once(response, "close").then(() => {}),
    };
    calls.push(call);

    const { type, frame } = format.framing ?? EVENTS;
    const writer = format.writer((data, name) => {
      if (!response.headersSent) response.writeHead(200, { "content-type": type });
      response.write(frame(data, name));
    }, call.counts);
    let toolCalls = 0;
    let finish: "stop" | "tool" | "length" = "stop";
    for await (const step of (server.script as Script)(call)) {
      if (response.destroyed) return;
      if (typeof step === "object" && "status" in step) {
        const headers = step.retryAfter === undefined ? {} : { "retry-after": step.retryAfter };
        return sendJson(step.status, format.error(step.status, step.message ?? "Scripted failure."), headers);
      }
      if (!response.headersSent) writer.start();
      if (typeof step === "string") writer.text(step);
      else if ("reasoning" in step) writer.reasoning(step.reasoning);
      else if ("counted" in step) call.counts.input = step.counted;
      else if ("source" in step) writer.source?.(step.source);
      else if ("tool" in step) {
        writer.tool(`call_${calls.length}_${++toolCalls}`, step.tool, step.input, step.namespace);
        finish = "tool";
      } else if (step.fault === "truncate") finish = "length";
      else if (step.fault === "stall") return;
      else if (step.fault === "end") return void response.end();
      else return void response.write("", () => response.destroy());
    }
    if (!response.headersSent) writer.start();
    writer.finish(finish);
    response.end();
  }

  const { url, close } = await serveLoopback(
    (request, response) => serve(request, response).catch(() => response.destroy()),
    port,
  );

  const server = {
    url,
    calls,
    /** Can be replaced while the server runs. */
    script,
    /** Makes it the provider `compatible`. */
    env: { OPENAI_COMPATIBLE_BASE_URL: `${url}/compatible/v1` },
    /** Makes it the other three providers. */
    vendorEnv: {
      ANTHROPIC_API_KEY: "anthropic-test-key",
      ANTHROPIC_BASE_URL: `${url}/anthropic/v1`,
      OPENAI_API_KEY: "openai-test-key",
      OPENAI_BASE_URL: `${url}/openai/v1`,
      GOOGLE_GENERATIVE_AI_API_KEY: "google-test-key",
      GOOGLE_GENERATIVE_AI_BASE_URL: `${url}/google/v1`,
    },
    close,
  };
  return server;
}

export type ModelServer = Awaited<ReturnType<typeof startModelServer>>;

/** All that these calls' replies have reported. */
export const tokensCounted = (calls: ModelCall[]) =>
  calls.reduce((sum, { counts }) => sum + counts.input + counts.output, 0);
