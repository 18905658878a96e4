import { expect, test } from "vitest";
import { readDocument } from "@/lib/tfw/read-document";
import { htmlToMarkdown } from "./html-to-markdown";

test("a rendered page becomes Markdown that the parser reads", () => {
  const markdown = htmlToMarkdown(`<meta charset="utf-8"><!--StartFragment-->
    <h2>Hypotheses<a href="#hypotheses">¶</a></h2>
    <div><button>Copy</button><table>
      <tr><th>#</th><th>Hypothesis</th><th>RES Status</th></tr>
      <tr><td>H1</td><td>Reads | writes hit <code>few</code> pages</td><td><b>Refuted</b></td></tr>
    </table></div><script>alert(1)</script>`);
  expect(markdown).toBe(`## Hypotheses

| # | Hypothesis | RES Status |
| - | - | - |
| H1 | Reads \\| writes hit \`few\` pages | **Refuted** |
`);
  expect(readDocument("RES.md", markdown, "res").hypotheses).toMatchObject([
    { id: "H1", statement: "Reads | writes hit few pages", verdict: { status: "refuted" } },
  ]);
});
