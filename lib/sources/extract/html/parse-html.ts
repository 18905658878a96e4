import { parseHTML } from "linkedom";
import { parse, serialize } from "parse5";

/** linkedom gives the DOM that Readability needs, but only parse5 mends loose HTML as a browser does. */
export const parseHtml = (html: string): Document =>
  parseHTML(serialize(parse(html, { scriptingEnabled: false }), { scriptingEnabled: false })).document;
