import { gzipSync } from "node:zlib";
import { beforeEach, expect, test, vi } from "vitest";
import { serve } from "@/lib/testing/serve";
import { guardedFetch, MAX_PAGE_BYTES } from "./guarded-fetch";
import { isPublicAddress } from "./public-address";

const requests = [];
const { port } = await serve(({ url, headers }, response) => {
  requests.push(`${headers.host.split(":")[0]}${url}`);
  if (url === "/away") response.writeHead(302, { location: `http://other.test:${port}/` }).end();
  else if (url === "/moved") response.writeHead(301, { location: "/" }).end();
  else if (url === "/loop") response.writeHead(302, { location: "/loop" }).end();
  else if (url === "/huge")
    response.writeHead(200, { "content-encoding": "gzip" }).end(gzipSync(Buffer.alloc(MAX_PAGE_BYTES + 1)));
  else response.writeHead(url === "/" ? 200 : 404).end("Hello");
});
beforeEach(() => void (requests.length = 0));

/** Every name leads to the server above, so no test can reach anything else. */
const resolve = vi.fn(async () => [{ address: "127.0.0.1", family: 4 }]);
const get = (host, path = "/", allowedHosts = []) =>
  guardedFetch(`http://${host}:${port}${path}`, { allowedHosts, resolve });

test.each(["wiki.test", "127.0.0.1", "0x7f.1", "2130706433", "[::ffff:127.0.0.1]"])(
  "refuses loopback as %s, without a request",
  async (host) => {
    await expect(get(host)).rejects.toThrow(/not a public address/);
    expect(requests).toEqual([]);
  },
);

test("an allowed host is fetched at the address that was checked", async () => {
  resolve.mockClear();
  expect((await get("wiki.test", "/", ["wiki.test"])).body.toString()).toBe("Hello");
  expect(resolve).toHaveBeenCalledOnce();
  expect((await get("wiki.test", "/moved", [`wiki.test:${port}`])).url).toBe(`http://wiki.test:${port}/`);
  await expect(get("wiki.test", "/", [`wiki.test:${port + 1}`])).rejects.toThrow(/not a public address/);
});

test("a redirect is checked like the first request", async () => {
  await expect(get("wiki.test", "/away", ["wiki.test"])).rejects.toThrow(/other.test.* not a public address/);
  expect(requests).toEqual(["wiki.test/away"]);
});

test.each([
  ["/loop", /redirects more than/],
  ["/huge", /over 3 MB/],
  ["/gone", /answered 404/],
])("gives up on %s", async (path, reason) => {
  await expect(get("wiki.test", path, ["wiki.test"])).rejects.toThrow(reason);
});

test("takes only web addresses without a password", async () => {
  await expect(guardedFetch("data:text/plain,Hello", { allowedHosts: [], resolve })).rejects.toThrow(
    /must start with http/,
  );
  await expect(get("me:secret@wiki.test", "/", ["wiki.test"])).rejects.toThrow(/no user name/);
});

test("tells public addresses from all others", () => {
  const others =
    "0.0.0.0 10.1.2.3 100.64.0.9 127.9.9.9 169.254.7.7 172.31.0.9 192.168.7.7 224.0.0.9 :: ::1 ::10.1.2.3 ::ffff:10.1.2.3 64:ff9b::a01:203 2002:a01:203:: fc00::7 fe80::7 fec0::7";
  expect(others.split(" ").filter(isPublicAddress)).toEqual([]);
  expect(["172.32.0.9", "2a00::7", "::ffff:172.32.0.9"].every(isPublicAddress)).toBe(true);
});
