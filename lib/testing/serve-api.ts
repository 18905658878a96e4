import { once } from "node:events";
import http from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { handleRest } from "@/lib/server/api/rest";
import { handleMcp } from "@/lib/server/mcp/handle-mcp";

/** REST and MCP on a loopback port until the test ends, for other programs to call. Returns the address. */
export async function serveApi({ answers = true } = {}): Promise<string> {
  const server = http.createServer(async (incoming, outgoing) => {
    if (!answers) return;
    const { url = "", method, headers } = incoming;
    const body = (await text(incoming)) || undefined;
    const request = new Request(`http://${headers.host}${url}`, {
      method,
      body,
      headers: headers as HeadersInit,
    });
    const response = await (url === "/api/mcp" ? handleMcp : handleRest)(request);
    outgoing.writeHead(response.status, Object.fromEntries(response.headers)).end(await response.text());
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}
