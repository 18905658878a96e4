import { once } from "node:events";
import http from "node:http";
import type { AddressInfo } from "node:net";
import { onTestFinished } from "vitest";
import * as api from "@/lib/server/api/serve-api";

/** REST and MCP on a loopback port until the test ends, for other programs to call. Returns the address. */
export async function serveApi({ answers = true } = {}): Promise<string> {
  const listener = api.serveApi((_, response) => response.writeHead(404).end());
  const server = http.createServer(answers ? listener : undefined);
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}
