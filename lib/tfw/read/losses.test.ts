import { describe, expect, it } from "vitest";
import { readDocument } from "../read-document";

const read = (file, text) => readDocument(`tasks/AB-1__cache/${file}`, text);
const warned = ({ warnings }) => warnings.map(({ line }) => line);
const table = (...rows) => rows.map((row) => `| ${row} |\n`).join("");
const CHALLENGE = "research/iter1/4_challenge.md";

describe("an HL", () => {
  it.each([
    ["### Confirmed\n- H1: A cache helps", [3]],
    ["**Refuted:**\n- H1: A cache helps", [3]],
    ["- ✅ H1: A cache helps", [2]],
    ["- [x] H1: A cache helps", [2]],
    ["- ~~H1: A cache helps~~", [2]],
    ["1. ~~A cache helps~~", [2]],
    ["### H1: A cache helps\n| Owner | Status | Evidence |\n|-|-|-|\n| Ann | refuted | G1 |", [2]],
    ["### Open\n- H1: A cache helps", []],
    ["### H1: Rejected jobs are retried", []],
  ])("warns only where it seems to give a verdict that is not read: %j", (text, lines) => {
    const facts = read("HL.md", `## Hypotheses\n${text}`);
    expect(facts.hypotheses).toMatchObject([{ id: "H1", verdict: null }]);
    expect(warned(facts)).toEqual(lines);
  });

  it("takes a verdict that its table lacks from the list below, as a RES does", () => {
    const facts = read("HL.md", `## Hypotheses\n${table("# | Hypothesis", "H1 | It helps")}\n- H1: refuted`);
    expect(facts.hypotheses).toMatchObject([{ statement: "It helps", verdict: { status: "refuted" } }]);
    expect(warned(facts)).toEqual([]);
  });
});

it.each([
  table("Check | Result | Date", "Smoke test | Confirmed | May"),
  table("Field | Value", "Status | Confirmed"),
  "Overall:\n\nVerdict: confirmed",
])("gives a list's last entry no verdict from what follows the list: %j", (text) => {
  const facts = read("RES.md", `## Hypotheses\n- H1: A cache helps — refuted\n- H2: Disk is slow\n\n${text}`);
  expect(facts.hypotheses[1]).toMatchObject({ id: "H2", verdict: null });
  expect(warned(facts)).toEqual([3]);
});

it.each([
  ["HL Update Recommendations", "What to update", "1", "- A1: Widen the scope", [5]],
  ["Open Questions", "Question", "Q1", "Q2: Who pays?", [5]],
  ["Decisions", "Decision", "D1", "- D5: Use tags", [5]],
  ["Fact Candidates", "Candidate", "FC1", "- The team has two people", [5]],
  ["Decisions", "Decision", "D1", "- D1 was the hardest to take", []],
])("warns of what may be a record beside the table of %s", (heading, column, id, line, lines) => {
  const text = `## ${heading}\n${table(`# | ${column}`, `${id} | Use the disk`)}\n${line}`;
  expect(warned(read("RES.md", text))).toEqual(lines);
});

it.each([
  "- C2 — cheap\n\nThe following fell:\n\n- C3 — slow",
  "- C2 — cheap, and beats these\n  - C3 — slow",
  "- ✅ C2 — cheap\n- ❌ C3 — slow",
  "- [x] C2 — cheap\n- [ ] C3 — slow",
  "- C2 — cheap\n- C3 — Did not make it",
  "- C2 — cheap\n- ~~C3 — slow~~",
  table("Config | Notes", "C2 | cheap", "C3 | Didn't get through the load test"),
  table("Config | Survived the restart | Survived the flood", "C2 | yes | yes", "C3 | yes | no"),
  table("Config | Final call", "C2 | go", "C3 | eliminated"),
])("is not sure of a survivor that its place or its row gainsays: %j", (text) => {
  const { configurations } = read(CHALLENGE, `## Surviving configurations\n${text}`);
  expect(configurations.map(({ id, sure }) => `${id} ${sure}`)).toEqual(["C2 true", "C3 false"]);
});

it.each([
  ["- D1 = disk × D2 = by age — fine together", 2],
  [table("One | Other | Why", "disk | by age | Fine together"), 3],
  ["- D1 = disk and D2 = by age cannot be combined", 2],
  ["- D1 = disk × D2 = by age — the drivers are compatible only on paper", 2],
  [table("Store | By tag | By age", "memory | ✗ | ✓", "disk | ✓ | ✓"), 2],
  [table("One | Other | Why", "disk | by age | Checked: they work together"), 3],
])("warns of a pair that it leaves out: %j", (text, line) => {
  const facts = read(CHALLENGE, `## Incompatible pairs\n${text}`);
  expect([facts.pairs, warned(facts)]).toEqual([undefined, [line]]);
});

it("is sure of a survivor that lost nothing", () => {
  const text =
    "## Surviving configurations\n\n| Config | Notes |\n|---|---|\n| C1 | Lost nothing in a failover |";
  expect(read(CHALLENGE, text).configurations).toMatchObject([{ outcome: "survived", sure: true }]);
});

it("is not sure of a survivor that a remark in its line names", () => {
  const { configurations } = read(CHALLENGE, "Survivors: C1, C2–C4 (C3 was cut)");
  expect(configurations.find(({ id }) => id === "C3").sure).toBe(false);
});

it("warns of a hypothesis whose id is struck out", () => {
  expect(warned(read("HL.md", "## Hypotheses\n- ~~H1: A cache helps~~ gone\n- H2: Disk is slow"))).toEqual([
    2,
  ]);
});

it.each([
  ["H2 is refuted by the logs.", [6]],
  ["In the end H1 was refuted.", [6]],
  ["### H2: Disk is slow\nVerdict: refuted", [7]],
  ["H1 is confirmed, so we ship.", []],
  ["If H2 is refuted we stop.", []],
])("warns of a verdict in running text that the table lacks or gainsays: %s", (sentence, lines) => {
  const text = `## Hypotheses\n${table("# | Hypothesis | Status", "H1 | It is fast | confirmed")}\n## Conclusion\n${sentence}`;
  expect(warned(read("RES.md", text))).toEqual(lines);
});
