import { once } from "node:events";
import http from "node:http";
import { expect, onTestFinished, test, vi } from "vitest";
import { modelFetch } from "./model-fetch";

test("an https provider is reached through HTTPS_PROXY, and an http one directly", async () => {
  const tunnels = [];
  const server = http.createServer((request, response) => response.end(request.url));
  server.on("connect", ({ url }, socket) => {
    tunnels.push(url);
    socket.end("HTTP/1.1 403 Forbidden\r\n\r\n");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const host = `127.0.0.1:${server.address().port}`;
  for (const name of ["HTTPS_PROXY", "https_proxy"]) vi.stubEnv(name, `http://${host}`);
  for (const name of ["NO_PROXY", "no_proxy"]) vi.stubEnv(name, "");
  onTestFinished(() => {
    vi.unstubAllEnvs();
    server.close().closeAllConnections();
  });

  await expect(modelFetch(`https://${host}/v1`)).rejects.toThrow();
  expect(tunnels).toEqual([host]);
  expect(await (await modelFetch(`http://${host}/v1`)).text()).toBe("/v1");
});
