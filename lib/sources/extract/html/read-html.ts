import { Readability } from "@mozilla/readability";
import { oneLine } from "@/lib/core/text";
import { unreadable } from "../refusals";
import type { Reading } from "../types";
import { parseHtml } from "./parse-html";
import { isDataTable, toMarkdown } from "./to-markdown";

const MAX_LINKS = 2000;
/** Readability's time grows faster than a page does, so a larger or deeper one is kept whole. */
const READABILITY_LIMITS = { elements: 20_000, depth: 60 };
const MIN_ARTICLE_CHARACTERS = 500;
const SHORT_CHARACTERS = 300;
const PLACE = "data-swarmboard-place";

/** React streams a page's content in hidden elements whose ids start with "S:". */
const UNSEEN = `script, style, template, svg, iframe, canvas, video, audio, select, annotation, rp, rt,
  [hidden]:not([hidden=until-found], [role=tabpanel], [id^="S:"]), [style*="display:none"], [style*="display: none"]`;
const NAVIGATION = "nav, [role=navigation], [role=search], [role=menu], [role=dialog]";
const AROUND_ARTICLE = "header, footer, aside, form, [role=banner], [role=contentinfo], [role=complementary]";

const MAIN = "article, main, [role=main]";

/** A manual gives each section an id from its heading, such as "cookies". A banner of that name has buttons. */
const isTitledSection = (element: Element) =>
  [...element.children].some(({ localName }) => /^h\d$/.test(localName)) &&
  !element.querySelector("button, input");

/** Tests an element's class and id for some words. */
function namedAs(words: string) {
  const pattern = new RegExp(`(^|[\\s_-])(${words})($|[\\s_-])`, "i");
  return (element: Element) =>
    pattern.test(element.getAttribute("class") ?? "") ||
    (pattern.test(element.id) && !isTitledSection(element));
}

const isConsentBanner = namedAs("consent|cookies?");
const isWidget = namedAs(
  "ads?|advert\\w*|breadcrumbs?|menu|nav|navbar|newsletter|promo|related|share|social|subscribe",
);
const isMargin = namedAs("footer|sidebar");

const lengthOf = (node?: Node | null) => oneLine(node?.textContent ?? "").length;

export function readHtml(html: string, url?: string): Reading {
  const { document, depth } = parseHtml(html);
  const links = linksOf(document, url);
  const elements = [...document.body.querySelectorAll("*")];
  elements.forEach((element, place) => element.setAttribute(PLACE, `${place}`));
  const isSmall = elements.length <= READABILITY_LIMITS.elements && depth <= READABILITY_LIMITS.depth;
  // Readability changes the document that it is given.
  const copy = parseHtml(isSmall ? document.documentElement.outerHTML : `${document.head.outerHTML}<p>.`);
  const article = new Readability(copy.document, { serializer: (node) => node as Element }).parse();
  const details = detailsOf(document, article ?? {});

  writeOutFormulas(document.body);
  for (const element of document.body.querySelectorAll(UNSEEN)) element.remove();
  // A short one asks for scripts, and a long one is the page for readers without them.
  for (const element of document.body.querySelectorAll("noscript"))
    if (lengthOf(element) < SHORT_CHARACTERS) element.remove();
  const kept = [...(article?.content?.querySelectorAll(`[${PLACE}]`) ?? [])]
    .filter((element) => !element.querySelector("p, div") && lengthOf(element))
    .flatMap((element) => elements[Number(element.getAttribute(PLACE))] ?? []);
  removeClutter(document.body, kept, lengthOf(article?.content));
  const text = toMarkdown(document.body);
  if (!text)
    throw unreadable("has no text. If scripts draw the page, print it to PDF in a browser and add that.");
  return { ...details, text, links };
}

/** A formula becomes its TeX. Its drawn form is a picture, or signs that would run together: 10³ as 103. */
function writeOutFormulas(body: Element): void {
  for (const formula of body.querySelectorAll("math")) {
    const tex = formula.getAttribute("alttext") ?? formula.querySelector("annotation")?.textContent;
    if (tex) (formula.closest(".katex, .mwe-math-element") ?? formula).replaceWith(tex.trim());
  }
}

/**
 * Readability's article alone would lose tables, captions and short notes. So the page is kept, and a part goes
 * only if it looks like clutter and holds nothing of the article, no table of data and no main heading.
 * Comments stay, since on a forum they are the answers.
 */
function removeClutter(body: Element, kept: Element[], articleLength: number): void {
  const navigation = [...body.querySelectorAll(NAVIGATION)];
  const pageLength = navigation.reduce((rest, element) => rest - lengthOf(element), lengthOf(body));
  const isArticle = articleLength >= Math.max(MIN_ARTICLE_CHARACTERS, pageLength / 4);
  const needed = new Set<Element>();
  const tables = [...body.querySelectorAll("table")].filter(
    (grid) => isDataTable(grid) && !grid.closest(NAVIGATION),
  );
  for (const element of [...(isArticle ? kept : []), ...tables, ...body.querySelectorAll("main, article h1")])
    for (let up: Element | null = element; up && !needed.has(up); up = up.parentElement) needed.add(up);

  function isClutter(element: Element): boolean {
    if (element.matches(NAVIGATION)) return pageLength > 0;
    if (!isArticle || !element.matches(`div, section, ul, ol, ${AROUND_ARTICLE}`)) return false;
    if (element.querySelector("h1")) return false;
    const linked = [...element.querySelectorAll("a")].reduce((sum, link) => sum + lengthOf(link), 0);
    const isLinks = linked > 0.7 * lengthOf(element);
    // A section called "related-work" is no widget, and its length shows that.
    if (isConsentBanner(element) || (isWidget(element) && (isLinks || lengthOf(element) < SHORT_CHARACTERS)))
      return true;
    return !element.closest(MAIN) && (isLinks || isMargin(element) || element.matches(AROUND_ARTICLE));
  }

  (function sweep(parent: Element) {
    for (const child of [...parent.children])
      if (!needed.has(child) && isClutter(child)) child.remove();
      else if (!child.matches("pre, p") && !(child.localName === "table" && isDataTable(child))) sweep(child);
  })(body);
}

function linksOf(document: Document, url?: string) {
  const resolve = (href: string, base?: string) =>
    URL.canParse(href, base) ? new URL(href, base) : undefined;
  const base = resolve(document.querySelector("base[href]")?.getAttribute("href") ?? "", url)?.href;
  const links = new Map<string, string>();
  for (const link of document.querySelectorAll("a[href]")) {
    const href = link.getAttribute("href") ?? "";
    const target = href.startsWith("#") ? undefined : resolve(href, base);
    if (target && /^https?:$/.test(target.protocol) && !links.get(target.href))
      links.set(target.href, oneLine(link.textContent ?? "").slice(0, 200));
  }
  return [...links].slice(0, MAX_LINKS).map(([address, text]) => ({ url: address, text }));
}

function detailsOf(
  document: Document,
  { title, byline, publishedTime }: Partial<Record<"title" | "byline" | "publishedTime", string | null>>,
) {
  const tags = [...document.querySelectorAll("meta[content]")];
  const meta = (name: RegExp) =>
    tags
      .filter((tag) => name.test(tag.getAttribute("name") ?? tag.getAttribute("itemprop") ?? ""))
      .map((tag) => tag.getAttribute("content") ?? "");
  const scholars = meta(/^citation_author$/i);
  const date =
    publishedTime ?? meta(/^(citation_(publication_)?date|dc(terms)?\.(date|issued)|date(Published)?)$/i)[0];
  return {
    title:
      meta(/^citation_title$/i)[0] ||
      title ||
      document.title ||
      document.querySelector("h1")?.textContent ||
      undefined,
    authors: scholars.length ? scholars : [byline?.replace(/^by\s+/i, "") ?? ""],
    published: /^\d{4}([-/]\d\d){0,2}(?![\d/-])/.exec(date ?? "")?.[0].replaceAll("/", "-"),
  };
}
