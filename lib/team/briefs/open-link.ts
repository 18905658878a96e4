import { hashToken } from "@/lib/accounts/auth/tokens";
import { explainError } from "@/lib/core/api/explain-error";
import { HEADERS } from "@/lib/core/api/response";
import { db } from "@/lib/core/db/client";
import { routes } from "@/lib/core/routes";
import { flat, heading, paragraph } from "./compose/nodes";
import { isSharingOn } from "./manage-links";
import { policyOfPage, toHtml } from "./render/to-html";

const notice = (title: string, advice: string) =>
  toHtml({ title, blocks: flat([heading(1, title), paragraph(advice)]) });

const page = (status: number, html: string) =>
  new Response(html, {
    status,
    headers: {
      ...HEADERS,
      "content-type": "text/html; charset=utf-8",
      "content-security-policy": `${policyOfPage(html)}; frame-ancestors 'none'`,
      "referrer-policy": "no-referrer",
      "x-robots-tag": "noindex, nofollow, noarchive",
      "x-dns-prefetch-control": "off",
      "cross-origin-opener-policy": "same-origin",
      "cross-origin-resource-policy": "same-origin",
    },
  });

/** The page behind a shared link, for anyone. Why a link does not open is not said, nor whether it ever did. */
export async function openLink(request: Request): Promise<Response> {
  try {
    const token = new URL(request.url).pathname.slice(routes.shared("").length);
    const link = await db().sharedLink.findUnique({
      where: { hash: hashToken(token), expiresAt: { gt: new Date() } },
      select: { html: true },
    });
    if ((await isSharingOn()) && link) return page(200, link.html);
    const advice =
      "It may be incomplete, or have expired or been withdrawn. Ask whoever sent it for a new one.";
    return page(404, notice("This link does not open", advice));
  } catch (error) {
    // Logs the cause. The query held only the token's hash.
    explainError(error);
    return page(503, notice("This page cannot be shown right now", "Try again in a moment."));
  }
}
