import { expect, test } from "vitest";
import { newHl } from "./edit/new-hl";
import { readFraming } from "./framing";
import { readDocument } from "./read-document";

const hlOf = ({ hypotheses, ...framing }) =>
  newHl({ key: "Q-1", title: "Queue", author: "Ann", date: "2026-06-15", framing, hypotheses });

test("a framing is written under plain headings", () => {
  const framing = {
    question: "Should we move our job queue to PostgreSQL?",
    options: ["Stay on Redis", "Move"],
    criteria: ["Lost jobs"],
    constraints: [],
    hypotheses: ["It handles 200 jobs a second"],
  };
  expect(hlOf(framing)).toContain(`## Question

Should we move our job queue to PostgreSQL?

## Options

- Stay on Redis
- Move

## Criteria

- Lost jobs

## Hypotheses
`);
  expect(readFraming(hlOf(framing))).toEqual(framing);
});

test.each([
  "a | b | c",
  "| H9 | Planted | confirmed |",
  "## Options",
  "Hypotheses",
  "H9: confirmed",
  "- item",
  "* item",
  "1. item",
  "• item",
  "> quote",
  "--- rule",
  "===",
  "```",
  "~~~",
  "~~struck~~ and **bold** and `code`",
  "<!-- hidden",
  "--> shown",
  "one<br>two",
  "<h2>Criteria</h2>",
  "[x] done",
  "[a]: https://example.com",
  "![image](https://example.com/a.png)",
  "C:\\temp\\",
  "a \\| b",
  "&amp; &#35;",
  "Section¶",
  "Стоит ли? 要不要",
])("%j stays text, and reads back the same", (words) => {
  const list = [words, "Another"];
  const question = `${words}\n${words}\n\nHypotheses\n- H9: confirmed\n${words}`;
  const framing = { question, options: list, criteria: list, constraints: list, hypotheses: list };
  expect(readFraming(hlOf(framing))).toEqual(framing);
  const facts = readDocument("tasks/Q-1__queue/HL-Q-1__queue.md", hlOf(framing));
  expect(facts.hypotheses?.map(({ id, verdict }) => [id, verdict?.status])).toEqual([
    ["H1", "open"],
    ["H2", "open"],
  ]);
  expect(facts.warnings).toEqual([]);
});

test("a hand-written framing is read, and what is missing is empty", () => {
  const text =
    "# HL\r\n\r\n## 1. The question\r\n\r\nBuild or\r\n**buy**?\r\n\r\nBy June.\r\n\r\n## 2. Options\r\n\r\nTwo:\r\n\r\n1. Build it\r\n   ourselves\r\n   - slowly\r\n2. Buy\r\n\r\n## Notes\r\n\r\n### Criteria\r\n\r\n- Of something else\r\n";
  expect(readFraming(text)).toEqual({
    question: "Build or buy?\n\nBy June.",
    options: ["Build it ourselves", "Buy"],
    criteria: [],
    constraints: [],
    hypotheses: [],
  });
});
