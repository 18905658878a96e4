import { expect, test } from "vitest";
import { actsOutCall } from "./acted-call";

const CALLS = [
  'Action: read_file\nAction Input: {"path": "a.md"}\nObservation: It halved.',
  '<tool_call>\n{"name": "read_file", "arguments": {"path": "a.md"}}\n</tool_call>',
  '<function_calls>\n<invoke name="read_file">',
  '<function=read_file>{"path": "a.md"}</function>',
  '[TOOL_CALLS]read_file{"path": "a.md"}',
  '{"name": "read_file", "parameters": {"path": "a.md"}}',
  'print(default_api.read_file(path="a.md"))',
];

test.each(CALLS)("%j is acted out, except as an example in a document", (call) => {
  expect(actsOutCall(`${call}\n\n# Gather\n`)).toBe(true);
  expect(actsOutCall(`Let me look.\n\n\`\`\`\n${call}\n\`\`\``)).toBe(true);
  expect(actsOutCall(`# Gather\n\n${call}\n`)).toBe(true);
  expect(actsOutCall(`# Gather\n\n\`\`\`\n${call}\n\`\`\`\n`)).toBe(false);
});

test.each([
  "Action: adopt the cache\nObservation: reads dominate",
  "Hermes wraps each call in <tool_call> tags, as in `<tool_call>{…}`.",
  "<tool_call> is the tag to look for.",
  "I used read_file(a.md) for this.",
])("%j is only prose", (text) => {
  expect(actsOutCall(`# Gather\n\n${text}\n`)).toBe(false);
});
