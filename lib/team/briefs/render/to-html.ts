import { createHash } from "node:crypto";
import type { Root } from "hast";
import { toHtml as serialise } from "hast-util-to-html";
import { toHast } from "mdast-util-to-hast";
import { SKIP, visit } from "unist-util-visit";
import type { Brief } from "../compose/nodes";

const STYLE = `
:root { color-scheme: light dark; --text: #1b1c1f; --muted: #585c66; --line: #d3d6dc; --fill: #f4f5f7; --link: #1d4ed8; --caution: #9a3412; }
@media screen and (prefers-color-scheme: dark) {
  :root { --text: #e7e8ea; --muted: #a5a9b3; --line: #3a3d44; --fill: #222428; --link: #93b4fd; --caution: #fdba74; }
}
body { max-width: 46rem; margin: 0 auto; padding: 2.5rem 1.25rem 4rem; color: var(--text); font: 16px/1.55 system-ui, sans-serif; overflow-wrap: break-word; }
h1 { margin: 0; font-size: 1.7em; line-height: 1.25; }
h2 { margin: 1.7em 0 .5em; padding-bottom: .2em; border-bottom: 1px solid var(--line); font-size: 1.2em; }
h3, h4 { margin: 1.2em 0 .2em; font-size: 1em; }
p, ul, ol, blockquote, pre, .table { margin: .45em 0; }
ul, ol { padding-inline-start: 1.6em; }
li { margin: .25em 0; }
blockquote { padding-inline-start: .8em; border-inline-start: 3px solid var(--line); }
a { color: var(--link); overflow-wrap: anywhere; }
a[href^="#"] { text-decoration: none; white-space: nowrap; font-weight: 600; }
code { font: .9em ui-monospace, monospace; }
pre { padding: .6em; background: var(--fill); white-space: pre-wrap; }
.table { margin: .8em 0; overflow-x: auto; }
table { width: 100%; border-collapse: collapse; font-size: .9em; }
th, td { padding: .35em .6em; border: 1px solid var(--line); text-align: start; vertical-align: top; }
th, :target { background: var(--fill); }
.aside { color: var(--muted); font-style: normal; }
.caution { color: var(--caution); font-weight: 600; }
@page { margin: 18mm; }
@media print {
  body { max-width: none; padding: 0; font-size: 10pt; line-height: 1.35; }
  h2 { margin: 1em 0 .3em; }
  h3, h4 { margin-top: .8em; }
  h2, h3, h4 { break-after: avoid; }
  tr, blockquote { break-inside: avoid; }
  .table { overflow: visible; }
  table:has(th:nth-child(7)) { font-size: .75em; }
  table:has(th:nth-child(9)) { overflow-wrap: anywhere; }
}
`;

const allowingOnly = (style: string) =>
  `default-src 'none'; style-src 'sha256-${createHash("sha256").update(style).digest("base64")}'; base-uri 'none'; form-action 'none'`;

/** Allows a page its own style and nothing else. A frozen copy keeps the style of the release that made it. */
export const policyOfPage = (html: string) => allowingOnly(/<style>([^]*?)<\/style>/.exec(html)?.[1] ?? "");

/** One file that needs no other, runs nothing and fetches nothing. */
export function toHtml({ title, blocks }: Brief): string {
  const tree = toHast({ type: "root", children: blocks }) as Root;
  visit(tree, "element", (node) => {
    // Each block finds its own direction, since a brief's own words are English and the rest may be Arabic.
    if (/^(?:p|h\d|ul|ol|blockquote|t[dh])$/.test(node.tagName)) node.properties.dir = "auto";
    if (node.tagName === "a" && !`${node.properties.href}`.startsWith("#"))
      Object.assign(node.properties, { target: "_blank", rel: ["noreferrer"] });
  });
  visit(tree, { tagName: "table" }, (table, index = 0, parent) => {
    const properties = { className: ["table"], tabIndex: 0 };
    parent?.children.splice(index, 1, { type: "element", tagName: "div", properties, children: [table] });
    return SKIP;
  });
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="content-security-policy" content="${allowingOnly(STYLE)}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="robots" content="noindex">
<meta name="referrer" content="no-referrer">
<title>${serialise({ type: "text", value: title })}</title>
<style>${STYLE}</style>
</head>
<body>
<main>
${serialise(tree)}
</main>
</body>
</html>
`;
}
