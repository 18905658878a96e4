import { expect, it } from "vitest";
import { readDocument } from "../read-document";

const findingsIn = (text) =>
  readDocument(
    "tasks/AB-1/research/iter1/4_challenge.md",
    `# Challenge\n## Findings\n${text}\n## Checkpoint\n- [x] Done\n`,
  ).records?.map(({ id, text, detail }) => [id, text, detail].filter(Boolean).join(" / "));

it.each([
  [
    "### The disk fills\nIn a week.\n#### Method\nWe waited.\n### The favourite, C3, is slow",
    ["Challenge #1 / The disk fills / In a week.", "Challenge #2 / The favourite, C3, is slow"],
  ],
  [
    "- The disk fills\n  - in a week\n- Tags are slow",
    ["Challenge #1 / The disk fills", "Challenge #2 / Tags are slow"],
  ],
  ["**The disk fills.** In a week.\n\nMore on that.", ["Challenge #1 / The disk fills. In a week."]],
  ["- **C1:** The disk fills", ["C1 / The disk fills"]],
  ["### C1: The disk fills\n### Tags are slow", ["C1 / The disk fills", "Challenge #2 / Tags are slow"]],
  ["### Storage\n#### C1: The disk fills", ["C1 / The disk fills"]],
  ["### {title}", undefined],
  ["- None", undefined],
])("reads the findings of %j", (text, findings) => {
  expect(findingsIn(text)).toEqual(findings);
});
