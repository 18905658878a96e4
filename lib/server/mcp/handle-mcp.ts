import { WebStandardStreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/webStandardStreamableHttp.js";
import { readJson } from "@/lib/core/api/read-input";
import { errorResponse } from "@/lib/core/api/response";
import { authenticate } from "@/lib/accounts/auth/authenticate";
import { createMcpServer } from "./server";

const MAX_BODY_BYTES = 16 * 2 ** 20;

/** Streamable HTTP without sessions: each request is authenticated, and any web process can answer it. */
export async function handleMcp(request: Request): Promise<Response> {
  try {
    const actor = await authenticate(request);
    if (request.method !== "POST") return new Response(null, { status: 405, headers: { allow: "POST" } });
    const parsedBody = await readJson(request, MAX_BODY_BYTES);
    const transport = new WebStandardStreamableHTTPServerTransport({ enableJsonResponse: true });
    const server = createMcpServer({ actor, signal: request.signal });
    await server.connect(transport);
    return await transport.handleRequest(request, { parsedBody }).finally(() => server.close());
  } catch (error) {
    return errorResponse(error);
  }
}
