import type { ModelReply } from "@/lib/models/call/call-model";
import type { Connection } from "@/lib/models/call/types";
import { webAddress } from "@/lib/sources/address";
import { redirectOf, type Guard } from "@/lib/sources/guarded-fetch";

const REDIRECT_PATH = "/grounding-api-redirect/";
const REDIRECT_ORIGIN = "https://vertexaisearch.cloud.google.com";
const REDIRECT_LINK = new RegExp(String.raw`https?://[^\s/]+${REDIRECT_PATH}[\w=-]*`, "g");
const NO_ADDRESS = "(address unknown, so it cannot be cited)";

/**
 * A search's reply as the agent gets it, and the addresses of its sources. Gemini names each source by a link of
 * Google's that expires, so that link is replaced by the address it leads to, or else left out.
 */
export async function withLastingSources(
  { text, sources }: Pick<ModelReply, "text" | "sources">,
  connection: Pick<Connection, "baseUrl">,
  guard: Guard,
) {
  async function lasting(url: string): Promise<string | null> {
    const address = webAddress(url);
    if (!address?.includes(REDIRECT_PATH)) return address;
    // A source can echo the query, so no other host is asked: the request could carry a model's words out.
    if (![REDIRECT_ORIGIN, new URL(connection.baseUrl).origin].includes(new URL(address).origin)) return null;
    const target = await redirectOf(address, guard).catch(() => null);
    return target && !target.includes(REDIRECT_PATH) ? webAddress(target) : null;
  }

  const links = [...new Set(sources.map(({ url }) => url))];
  const found = new Map(await Promise.all(links.map(async (url) => [url, await lasting(url)] as const)));
  guard.signal?.throwIfAborted();
  const shown = (url: string) => found.get(url) ?? NO_ADDRESS;
  const cited = new Set(sources.map(({ url, title }) => `- ${title ? `${title}: ` : ""}${shown(url)}`));
  const report = text.replace(REDIRECT_LINK, shown);
  return {
    report: cited.size ? `${report}\n\nSources:\n${[...cited].join("\n")}` : report,
    addresses: [...found.values()].filter((address) => address !== null),
  };
}
