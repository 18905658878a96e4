import { expect, test } from "vitest";
import { outcomeIn } from "./branches";
import { withGateNotes } from "./compose/follow-ups";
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
