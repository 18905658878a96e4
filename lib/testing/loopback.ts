import { once } from "node:events";
import http from "node:http";
import type { AddressInfo } from "node:net";

export type Handler = (request: http.IncomingMessage, response: http.ServerResponse) => unknown;

/** An HTTP server on 127.0.0.1, by default on a free port. */
export async function serveLoopback(handler?: Handler, wanted = 0) {
  const server = http.createServer(handler && ((request, response) => void handler(request, response)));
  await once(server.listen(wanted, "127.0.0.1"), "listening");
  const { port } = server.address() as AddressInfo;
  const close = () => new Promise<void>((resolve) => server.close(() => resolve()).closeAllConnections());
  return { server, port, host: `127.0.0.1:${port}`, url: `http://127.0.0.1:${port}`, close };
}
