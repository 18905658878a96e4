import type { ClipboardEvent } from "react";
import { toast } from "sonner";

const MAX_HTML_LENGTH = 2_000_000;

/**
 * Text copied from a rendered page has lost its headings and tables, but the clipboard's HTML still has them.
 * Takes such a paste over; any other goes its usual way.
 */
export function keepStructure(event: ClipboardEvent, setText: (text: string) => void) {
  const html = event.clipboardData.getData("text/html");
  const plain = event.clipboardData.getData("text/plain");
  const isMarkdown = /^(#{1,6} |\|)/m.test(plain);
  if (isMarkdown || html.length > MAX_HTML_LENGTH || !/<(h[1-3]|th)[\s>]/i.test(html)) return;
  event.preventDefault();
  event.stopPropagation();
  const takePlain = () => setText(plain);
  import("./html-to-markdown")
    .then(({ htmlToMarkdown }) => {
      setText(htmlToMarkdown(html));
      toast("Headings and tables were kept as Markdown", {
        action: { label: "Use plain text", onClick: takePlain },
      });
    })
    .catch(takePlain);
}
