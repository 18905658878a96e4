import { Agent, EnvHttpProxyAgent, fetch as undiciFetch, type RequestInit } from "undici";

/** Node's own fetch gives up after five silent minutes, which a local model can take to read a prompt. */
const PATIENT = { headersTimeout: 0, bodyTimeout: 0 };

const direct = new Agent(PATIENT);
let proxied: EnvHttpProxyAgent | undefined;

/** Plain http is a server nearby, which a company's proxy could not reach. */
function dispatcherFor(url: string) {
  const hasProxy = process.env.HTTPS_PROXY || process.env.https_proxy;
  return hasProxy && url.startsWith("https:") ? (proxied ??= new EnvHttpProxyAgent(PATIENT)) : direct;
}

/** How providers are called. It follows no redirect, which would carry the key to another address. */
export const modelFetch = ((url: string, init: RequestInit) =>
  undiciFetch(url, {
    ...init,
    dispatcher: dispatcherFor(url),
    redirect: "manual",
  })) as unknown as typeof fetch;
