import { parseHTML } from "linkedom";
import { defaultTreeAdapter, parse, serialize } from "parse5";
import { checkLimit } from "../refusals";

/** linkedom gives the DOM that Readability needs, but only parse5 mends loose HTML as a browser does. */
export function parseHtml(html: string): { document: Document; depth: number } {
  let [open, depth, elements] = [0, 0, 0];
  const treeAdapter = {
    ...defaultTreeAdapter,
    onItemPush() {
      checkLimit("htmlDepth", (depth = Math.max(depth, ++open)));
      checkLimit("htmlElements", ++elements);
    },
    onItemPop: () => void open--,
  };
  const options = { treeAdapter, scriptingEnabled: false };
  return { document: parseHTML(serialize(parse(html, options), options)).document, depth };
}
