import { expect, test, vi } from "vitest";
import { serve } from "@/lib/testing/serve";
import { modelFetch } from "./model-fetch";

test("an https provider is reached through HTTPS_PROXY, and an http one directly", async () => {
  const tunnels = [];
  const { server, host } = await serve((request, response) => response.end(request.url));
  server.on("connect", ({ url }, socket) => {
    tunnels.push(url);
    socket.end("HTTP/1.1 403 Forbidden\r\n\r\n");
  });
  for (const name of ["HTTPS_PROXY", "https_proxy"]) vi.stubEnv(name, `http://${host}`);
  for (const name of ["NO_PROXY", "no_proxy"]) vi.stubEnv(name, "");

  await expect(modelFetch(`https://${host}/v1`)).rejects.toThrow();
  expect(tunnels).toEqual([host]);
  expect(await (await modelFetch(`http://${host}/v1`)).text()).toBe("/v1");
});
