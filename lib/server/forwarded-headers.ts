import type { IncomingMessage } from "node:http";
import ipaddr from "ipaddr.js";
import { env } from "@/lib/core/env";
import { log } from "@/lib/core/log";

const FORWARDED = /^(forwarded|x-forwarded-.*|x-real-ip)$/;

/**
 * Anyone can send forwarded headers, so they are dropped unless the connection is from a declared proxy.
 * Afterwards `X-Forwarded-For` holds the client's address alone, and the rest of the board can rely on it.
 */
export function forwardedHeaderGuard(): (
  request: Pick<IncomingMessage, "headers" | "rawHeaders" | "socket">,
) => void {
  const proxies = env.trustedProxies();
  const isProxy = (address: string) =>
    ipaddr.isValid(address) && ipaddr.subnetMatch(ipaddr.process(address), { proxies }) === "proxies";
  let hasWarned = false;

  return (request) => {
    const { headers, socket } = request;
    const peer = socket.remoteAddress ?? "";
    if (!isProxy(peer)) {
      if (headers["x-forwarded-for"] && !hasWarned) {
        hasWarned = true;
        log.warn("X-Forwarded-For is ignored. If this is your proxy, add it to SWARMBOARD_TRUSTED_PROXIES.", {
          address: peer,
        });
      }
      for (const name of Object.keys(headers))
        if (FORWARDED.test(name)) Reflect.deleteProperty(headers, name);
    }
    // Each proxy appends its client's address. Entries before the last untrusted one may be forged.
    const hops = [...(String(headers["x-forwarded-for"] ?? "").match(/[^\s,]+/g) ?? []), peer].map(
      withoutPort,
    );
    headers["x-forwarded-for"] = hops.findLast((hop) => !isProxy(hop)) ?? hops[0];
    // Node keeps the headers twice. The pages read `headers`, and the API this list.
    request.rawHeaders = Object.entries(headers).flatMap(([name, values = []]) =>
      [values].flat().flatMap((value) => [name, value]),
    );
  };
}

/** Some proxies add the client's port, which differs with each connection. */
const withoutPort = (hop: string) => hop.replace(/^(?:\[(.*)\]|([\d.]+))(?::\d+)?$/, "$1$2");
