import type { Root } from "hast";
import rehypeParse from "rehype-parse";
import rehypeRemark from "rehype-remark";
import remarkGfm from "remark-gfm";
import remarkStringify from "remark-stringify";
import { unified } from "unified";
import { visit } from "unist-util-visit";

/** Removes what is not the page's text: the permalink beside a heading, and buttons such as Copy. */
const dropControls = () => (tree: Root) =>
  visit(tree, "element", (element) => {
    element.children = element.children.filter((child) => {
      if (child.type !== "element") return true;
      const isPermalink =
        /^h\d$/.test(element.tagName) &&
        child.tagName === "a" &&
        child.children.every((inner) => inner.type === "text" && /^[\s¶#§]*$/.test(inner.value));
      return !isPermalink && child.tagName !== "button";
    });
  });

const processor = unified()
  .use(rehypeParse)
  .use(dropControls)
  .use(rehypeRemark, { nodeHandlers: { comment: () => undefined } })
  .use(remarkGfm, { tablePipeAlign: false })
  .use(remarkStringify, { bullet: "-" });

export const htmlToMarkdown = (html: string) => String(processor.processSync(html));
