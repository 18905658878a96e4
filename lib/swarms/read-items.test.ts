import { expect, test } from "vitest";
import { outcomeIn } from "./branches";
import { withGateNotes } from "./compose/further-turns";
import { itemsListed } from "./read-items";

test.each([
  ["bullets", "## Leads\n\nThese matter:\n\n- One\n- Two\n\n## Next\n\n- Not this", ["One", "Two"]],
  ["numbers and CRLF", "## 2. Leads\r\n1. One\r\n2) Two\r\n", ["One", "Two"]],
  [
    "what is nested",
    "## Leads\n\n- One\n  - detail\n\n  More.\n- Two\n\nThat is all.",
    ["One\n  - detail\n\n  More.", "Two"],
  ],
  [
    "table rows",
    "## Leads\n\n| # | Name | Why |\n|-|-|-|\n| 1 | A | cheap |\n| 2 | B | — |",
    ["Name: A\nWhy: cheap", "Name: B"],
  ],
  ["subsections", "## Leads\n\n### Near\n\n- One\n\n### Far\n\n- Two", ["One", "Two"]],
  ["a longer heading, but not the title", "# Leads for T-1\n\n- No\n\n## Leads to follow\n\n- One", ["One"]],
  [
    "each item's own section",
    "# Item 1\n\n## Leads\n\n- One\n\n# Item 2\n\n## Leads\n\n- Two",
    ["One", "Two"],
  ],
  [
    "numbered subsections, and not their bullets",
    "## Leads\n\n### 1. One\n\n- fast\n- cheap\n\n### Lead 2: Two\n\nSlow.\n\n### Summary\n\n- No",
    ["One\n\n- fast\n- cheap", "Lead 2: Two\n\nSlow."],
  ],
  [
    "numbered titles in bold",
    "## Leads\n\n**1. One**\n\n- fast\n\n**2. Two**\n\nSlow.",
    ["**One**\n\n- fast", "**Two**\n\nSlow."],
  ],
  [
    "subsections without a list",
    "## Leads\n\n### One\n\nFast.\n\n### Two\n\nSlow.",
    ["One\n\nFast.", "Two\n\nSlow."],
  ],
  ["numbered groups", "## Leads\n\n### Tier 1: near\n\n- One\n\n### Tier 2: far\n\n- Two", ["One", "Two"]],
  ["unindented details", "## Leads\n\n1. One\n- fast\n\n2. Two\n- slow", ["One\n- fast", "Two\n- slow"]],
  ["a label in bold", "## Plan\n\n**Leads:**\n\n- One\n\n**Worries:**\n\n- No", ["One"]],
  ["what only looks like a placeholder", "## Leads\n\n- NA\n- No caching", ["NA", "No caching"]],
  [
    "a cell that says none",
    "## Leads\n\n| Name | Fee |\n|-|-|\n| A | none |\n| n/a | — |",
    ["Name: A\nFee: none"],
  ],
  ["nothing of an entry that is struck out", "## Leads\n\n- ~~No~~\n  - detail\n- One", ["One"]],
  ["nothing for a sentence that says so", "## Leads\n\n- No further leads were found.", []],
  ["nothing in code", "## Leads\n\n```\n- No\n```", []],
  ["nothing for a placeholder", "## Leads\n\n- None.\n", []],
  ["nothing without the section", "## Other\n\n- No", []],
])("items are read from %s", (_, text, items) => expect(itemsListed(text, "Leads")).toEqual(items));

test.each([
  ["Fine.\n\nOUTCOME: APPROVE", "APPROVE"],
  ["**Outcome:** `needs work`.\r\n\r\n---\r\n", "NEEDS WORK"],
  ["OUTCOME: APPROVE\n\nOUTCOME: NEEDS_WORK", "NEEDS WORK"],
  [withGateNotes("OUTCOME: APPROVE", [{ author: "Ada", text: "OUTCOME: NEEDS WORK" }]), "APPROVE"],
  ["OUTCOME: APPROVE\n\nOr perhaps not.", null],
  ["OUTCOME: APPROVE, if the tests pass", null],
  ["OUTCOME: NOT APPROVE", null],
  ["OUTCOME: APPROVE?", null],
  ["> OUTCOME: APPROVE", null],
  ["I approve.", null],
])("the outcome of %j is %s", (text, outcome) =>
  expect(outcomeIn({ outcomes: ["APPROVE", "NEEDS WORK"] }, text)).toBe(outcome),
);
