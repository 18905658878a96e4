import { convert } from "html-to-text";
import iconv from "iconv-lite";
import { AppError } from "@/lib/core/errors";
import { withinSeconds } from "@/lib/core/time-limit";
import type { Page } from "./guarded-fetch";

const TEXT_TYPE = /^$|^text\/|json|xml|yaml|javascript/i;
const CONVERSION_SECONDS = 5;
const SKIPPED = ["img", "svg", "nav", "script", "style", "noscript", "template"];

/** What a reader would see on a page, with its links. */
export function pageText({ url, type, body }: Page): string {
  if (!TEXT_TYPE.test(type))
    throw new AppError("invalid", `The page is ${type.slice(0, 100)}, which is not text.`);
  const charset = /charset=["']?([\w-]+)/i.exec(`${type} ${body.toString("latin1", 0, 1024)}`)?.[1] ?? "";
  const text = iconv.decode(body, iconv.encodingExists(charset) ? charset : "utf-8");
  if (!/html/i.test(type)) return text;
  const converted = withinSeconds(CONVERSION_SECONDS, () => fromHtml(text, url));
  if (converted === null) throw new AppError("too_large", "The page's HTML is too tangled to read.");
  return converted;
}

function fromHtml(html: string, url: string): string {
  const pathRewrite = (href: string) => (URL.canParse(href, url) ? new URL(href, url).href : href);
  return convert(html, {
    wordwrap: false,
    limits: { maxDepth: 200, ellipsis: "[…]" },
    selectors: [
      ...SKIPPED.map((selector) => ({ selector, format: "skip" })),
      ...["h1", "h2", "h3", "h4", "h5", "h6"].map((selector) => ({
        selector,
        options: { uppercase: false },
      })),
      { selector: "a", options: { pathRewrite, hideLinkHrefIfSameAsText: true } },
      { selector: "tr", format: "block", options: { leadingLineBreaks: 1, trailingLineBreaks: 1 } },
      ...["td", "th"].map((selector) => ({ selector, format: "inlineSurround", options: { suffix: " | " } })),
    ],
  });
}
