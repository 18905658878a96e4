import { expect, test } from "vitest";
import { tidyReply } from "./tidy-reply";

const FILE = "# Gather\n\n## Findings\n\n```sh\nls\n```\n\nDone.\n";

test.each([
  ["reasoning", `<think>\n# Plan\n</think>\n\n${FILE}`],
  ["reasoning whose opening tag was in the prompt", `Let me see.\n</think>\n\n${FILE}`],
  ["a fence", `\`\`\`markdown\n${FILE}\`\`\`\n`],
  ["a longer fence with no language", `\`\`\`\`\n${FILE}\`\`\`\``],
  ["a fence between remarks", `Here is the file:\n\n\`\`\`md\n${FILE}\`\`\`\n\nLet me know!`],
  ["a fence that was cut off", `\`\`\`markdown\n${FILE}`],
])("the file is found behind %s", (_, reply) => {
  expect(tidyReply(reply)).toBe(FILE);
});

test("an outcome after the fence stays with the file", () => {
  expect(tidyReply(`\`\`\`markdown\n${FILE}\`\`\`\n\nOUTCOME: REVISE`)).toBe(`${FILE}\nOUTCOME: REVISE\n`);
});

test.each([
  FILE,
  `Here it is.\n\n${FILE}`,
  `${FILE}\n\`\`\`markdown\n# An example\n\`\`\`\n`,
  "```markdown\n# An example\n```\n\n## Findings\n",
  "Run this:\n\n```\n# list them\nls\n```\n",
  "# Tags\n\nIt ends with\n\n</think>\n\nand goes on.\n",
])("nothing is taken from %j", (reply) => {
  expect(tidyReply(reply)).toBe(reply);
});
