import { expect, it } from "vitest";
import { readProject } from "../read-project";

const finding = (id, text) => `## Findings\n\n### ${id}: A claim\n\n${text}\n\n`;

/** The quotes that a verdict with this evidence rests on. */
function quotesBehind(evidence, stages, inRes = "") {
  const res = `# RES\n\n## Hypotheses\n\n| # | Hypothesis | RES Status | Evidence |\n|-|-|-|-|\n| H1 | Claim | Confirmed | ${evidence} |\n\n${inRes}`;
  const files = Object.entries({ ...stages, "RES.md": res }).map(([name, text]) => ({
    path: `tasks/T-1__cache/research/iter1/${name}`,
    content: Buffer.from(text),
  }));
  return readProject(files).tasks[0].hypotheses[0].verdicts[0].citations.map(({ quote }) => quote);
}

it("follows a verdict into a custom swarm's stage files", () => {
  const stages = { "2_probe.md": finding("P1", '[S1: "a"]'), "notes.md": finding("N1", '[S1: "b"]') };
  expect(quotesBehind("P1, N1", stages)).toEqual(["a", "b"]);
});

it("counts every finding that has the id: each item's, and one that the RES repeats", () => {
  const items = ["a", "b"].map(
    (quote, at) => `# Item ${at + 1} of 2: x\n\n${finding("G1", `[S1: "${quote}"]`)}`,
  );
  expect(quotesBehind("G1", { "2_gather.md": items.join("") }, finding("G1", "In short."))).toEqual([
    "a",
    "b",
  ]);
});

it("follows a finding without citations to those that it names, also round a circle", () => {
  const stages = {
    "2_gather.md": finding("G1", 'Unlike G2 [S1: "a"].') + finding("G2", '[S1: "b"]'),
    "3_extract.md": finding("E1", "From G1; see K1."),
    "4_challenge.md": finding("K1", "E1 holds."),
  };
  expect(quotesBehind("K1", stages)).toEqual(["a"]);
});
