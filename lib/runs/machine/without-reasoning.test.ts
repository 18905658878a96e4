import { expect, test } from "vitest";
import { withoutReasoning } from "./without-reasoning";

const FILE = "# Gather\n\nReads dominate.\n";

test.each([
  ["after a greeting", `Sure.\n<think>DOUBT</think>\n${FILE}`, `Sure.\n${FILE}`],
  ["on the greeting's line", `Sure! <think>hm, DOUBT</think>${FILE}`, `Sure!\n\n${FILE}`],
  ["in pairs", `<think>DOUBT</think>\n<think>\nDOUBT\n</think>\n\n${FILE}`, FILE],
  ["between sections", `${FILE}\n<thinking>\nDOUBT\n</thinking>\n\n## More\n`, `${FILE}\n## More\n`],
  ["inside a sentence", "# A\n\nIt halves <think>Does it?</think> latency.\n", "# A\n\nIt halves latency.\n"],
  ["that is never closed", `${FILE}\n<think>\nDOUBT\n\n## Not a section\n`, `${FILE}\n`],
  ["that is all there is", "<think> so, DOUBT", ""],
  ["with half a code block in it", `<think>\n\`\`\`js\n</think>\n${FILE}<think>DOUBT</think>`, FILE],
  ["whose opening tag was in the prompt", `DOUBT, I guess.</think>\n\n${FILE}`, FILE],
  ["in Mistral's brackets", `[THINK]DOUBT[/THINK]${FILE}`, FILE],
])("reasoning %s is taken out", (_, reply, file) => {
  expect(withoutReasoning(reply)).toBe(file);
});

test.each([
  "```xml\n<think>\nAn example.\n</think>\n```",
  "````md\n```\n<think>An example.</think>\n```\n````",
  "    <think>An example.</think>",
  "> <think>A quotation.</think>",
  "Qwen writes `<think>Hm.</think>` first.",
  "Qwen puts reasoning between <think> and </think> tags.",
  "Strip <think>…</think> blocks, and any stray <think>.",
  "<think> tags are never closed by some models.",
  "| <think> | opens |\n| </think> | closes |",
  "<reasoning>\nOur format's own element.\n</reasoning>",
])("a document keeps %j", (text) => {
  const file = `# Tags\n\n${text}\n\n## More\n`;
  expect(withoutReasoning(file)).toBe(file);
});
