import { afterEach, expect, test, vi } from "vitest";
import { forwardedHeaderGuard } from "./forwarded-headers";

afterEach(() => void vi.unstubAllEnvs());

function guarded(proxies, remoteAddress, headers) {
  vi.stubEnv("SWARMBOARD_TRUSTED_PROXIES", proxies);
  forwardedHeaderGuard()({ headers, socket: { remoteAddress } });
  return headers;
}

test.each(["", "10.0.0.1"])("a stranger's forwarded headers are dropped, with the proxies %j", (proxies) => {
  const names = ["x-forwarded-for", "x-forwarded-host", "x-forwarded-proto", "x-real-ip", "forwarded"];
  const headers = { host: "board", ...Object.fromEntries(names.map((name) => [name, "10.0.0.1"])) };
  expect(guarded(proxies, "127.0.0.1", headers)).toEqual({ host: "board", "x-forwarded-for": "127.0.0.1" });
});

test.each([
  ["127.0.0.1", "::ffff:127.0.0.1", "192.0.2.1, 192.0.2.2", "192.0.2.2"],
  ["::1, 10.0.0.0/8", "::1", "192.0.2.1, 192.0.2.2:4711, 10.3.3.3", "192.0.2.2"],
  ["10.0.0.0/8", "10.0.0.1", "[2001:db8::7]:4711", "2001:db8::7"],
  ["10.0.0.0/8", "10.0.0.1", "10.0.0.9", "10.0.0.9"],
  ["10.0.0.0/8", "10.0.0.1", undefined, "10.0.0.1"],
])("behind %s, a request from %s for %s is from %s", (proxies, peer, forwarded, client) => {
  expect(guarded(proxies, peer, { "x-forwarded-for": forwarded, "x-forwarded-proto": "https" })).toEqual({
    "x-forwarded-for": client,
    "x-forwarded-proto": "https",
  });
});

test("a proxy that is no address is refused", () => {
  for (const proxies of ["nginx", "1", "10.0.0.0/33"])
    expect(() => guarded(proxies, "", {})).toThrow(/SWARMBOARD_TRUSTED_PROXIES must list addresses/);
});
