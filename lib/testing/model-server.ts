import { once } from "node:events";
import http from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { anthropic } from "./model-server/anthropic";
import { compatible } from "./model-server/compatible";
import { google } from "./model-server/google";
import { openai } from "./model-server/openai";
import { fileOf, presetScript, wellFormedReply } from "./model-server/preset-script";
import type { ModelCall, Script, WireFormat } from "./model-server/types";

export { fileOf, presetScript, wellFormedReply };
export type { Script, Step } from "./model-server/types";

const FORMATS = { compatible, anthropic, openai, google } satisfies Record<string, WireFormat<never>>;

/**
 * A loopback server that speaks each provider's streaming protocol, at /compatible/v1, /anthropic/v1,
 * /openai/v1 and /google/v1. It lists the models `small` and `large`, and answers to any name.
 */
export async function startModelServer(script: Script = presetScript, port = 0) {
  const calls: ModelCall[] = [];

  async function serve(request: http.IncomingMessage, response: http.ServerResponse) {
    const provider = request.url?.split("/")[1] as keyof typeof FORMATS;
    const format = FORMATS[provider] as WireFormat<unknown> | undefined;
    if (!format) return void response.writeHead(404).end();
    const sendJson = (status: number, body: unknown, headers = {}) =>
      void response
        .writeHead(status, { "content-type": "application/json", ...headers })
        .end(JSON.stringify(body));
    const apiKey = request.headers[format.keyHeader]?.toString().replace(/^Bearer /, "");
    if (apiKey === "wrong") return sendJson(401, format.error(401, "The key is not valid."));
    if (request.method === "GET") return sendJson(200, format.models(["small", "large"]));

    const read = format.read(await json(request), request.url ?? "");
    const call: ModelCall = {
      ...read,
      provider,
      apiKey,
      all: [read.system, ...read.messages.map(({ content }) => content)].join("\n"),
      last: read.messages.findLast(({ role }) => role === "user")?.content ?? "",
      closed: once(response, "close").then(() => {}),
    };
    calls.push(call);

    const writer = format.writer((data, name) => {
      if (!response.headersSent) response.writeHead(200, { "content-type": "text/event-stream" });
      response.write(
        `${name ? `event: ${name}\n` : ""}data: ${typeof data === "string" ? data : JSON.stringify(data)}\n\n`,
      );
    });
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
      else if ("source" in step) writer.source?.(step.source);
      else if ("tool" in step) {
        writer.tool(`call_${calls.length}_${step.tool}`, step.tool, step.input, step.namespace);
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

  const listener = http.createServer(
    (request, response) => void serve(request, response).catch(() => response.destroy()),
  );
  await once(listener.listen(port, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${(listener.address() as AddressInfo).port}`;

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
    async close() {
      listener.close().closeAllConnections();
      await once(listener, "close");
    },
  };
  return server;
}

export type ModelServer = Awaited<ReturnType<typeof startModelServer>>;
