import { SYSTEM } from "@/lib/core/actor";
import { saveAllowedHosts } from "@/lib/sources/allowed-hosts";
import { serve } from "./serve";

export const article = (title: string, text: string) =>
  `<!doctype html><title>${title}</title><article><h1>${title}</h1><p>${text}</p></article>`;

/** A site on loopback that the board may fetch, until the test ends. A path gives its HTML, a status or a redirect. */
export async function serveSite(pages: Record<string, string | number | { to: string }>) {
  const { host, url } = await serve((request, response) => {
    const page = pages[request.url?.replace(/\?.*/, "") ?? ""] ?? 404;
    if (typeof page === "string") response.writeHead(200, { "content-type": "text/html" }).end(page);
    else if (typeof page === "number") response.writeHead(page).end();
    else response.writeHead(302, { location: page.to }).end();
  });
  await saveAllowedHosts(SYSTEM, [host]);
  return { url, pages };
}
