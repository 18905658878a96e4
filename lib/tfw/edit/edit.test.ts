import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { readDocument } from "../read-document";
import { setBoardRow } from "./board";
import { labelOf, nextHypothesisId, setHypothesis, splitHypothesisId } from "./hypotheses";
import { newIterationsFile, upsertIteration } from "./iterations";
import { newHl } from "./new-hl";
import { newJournalEntry, newStatusFile, updateStatusFile } from "./status-file";

const time = new Date("2026-03-04T05:06:07Z");
const hl = newHl({
  key: "T-1",
  title: "Cache",
  author: "Ann",
  date: "2026-03-04",
  hypotheses: ["It is fast", "It is small"],
});
const read = (name: string, text: string) => readDocument(`tasks/T-1/${name}`, text);

describe("setHypothesis", () => {
  it("changes one cell and keeps CRLF", () => {
    const before = hl.replaceAll("\n", "\r\n");
    const after = setHypothesis(before, "hl", { id: "H1", label: labelOf("refuted"), evidence: "40 ms" });
    expect(after).toBe(before.replace("fast | open", "fast | ❌ refuted — the author wrote: 40 ms"));
    expect(read("HL.md", after).hypotheses?.[0]?.verdict).toMatchObject({
      status: "refuted",
      evidence: "40 ms",
    });
  });

  it("puts a split right after its parent", () => {
    const id = splitHypothesisId("H1", ["H1", "H2"]);
    const after = setHypothesis(hl, "hl", {
      id,
      statement: "Even cold",
      label: "open",
      ifNew: { after: "H1" },
    });
    expect(after).toBe(hl.replace("| H2", "| H1b | Even cold | open |\n| H2"));
    expect(nextHypothesisId(["H9", "H10b", "H_meta"])).toBe("H11");
  });

  it.each([
    ["no section", "# RES"],
    ["an empty section", "# RES\n## Hypotheses\nNone yet.\n## Conclusion\nDone."],
    ["no status column", "## Hypotheses\n| # | Hypothesis |\n|---|---|\n| H1 | Fast |\n| H2 | Small |"],
    ["a short row", "## Hypotheses\n| # | Hypothesis | Status |\n|---|---|---|\n| H1 | Fast |\n"],
    ["tabs", "Hypotheses¶\n\n#\tHypothesis\tStatus\nH1\tFast\topen\n"],
    ["a list", "## Hypotheses\n- H1: Fast — open\n"],
    ["a numbered list", "## Hypotheses\n1. Fast — open\n2. Small — refuted\n"],
    ["headings", "## Hypotheses\n### H1: Fast\n**Verdict:** refuted\n### H2: Small\n**Verdict:** refuted\n"],
    [
      "a sideways table",
      "## Hypotheses\n| | H1 | H2 |\n|-|-|-|\n| Claim | Fast | Small |\n| Status | open | open |\n",
    ],
    ["HTML", "## Hypotheses\n<table><tr><td>H1</td><td>Fast</td><td>open</td></tr></table>\n"],
    ["a shared row", "## Hypotheses\n| # | Hypothesis | Status |\n|---|---|---|\n| H1, H2 | Fast | open |\n"],
    ["a deferral", "## Iteration Status\n- Hypotheses deferred: H1\n"],
    [
      "a template's row",
      "## Hypotheses\n| # | Hypothesis | Status |\n|---|---|---|\n| H1 | {text} | open |\n",
    ],
  ])("records a verdict in a RES with %s", (_, text) => {
    const after = setHypothesis(text, "res", {
      id: "H1",
      label: labelOf("confirmed"),
      evidence: "G1",
      ifNew: { statement: "Fast" },
    });
    const { hypotheses, warnings } = read("RES.md", after);
    expect(hypotheses?.find(({ id }) => id === "H1")).toMatchObject({
      statement: "Fast",
      verdict: { status: "confirmed", evidence: "G1" },
    });
    expect(hypotheses?.find(({ id }) => id === "H2")?.verdict?.status).not.toBe("confirmed");
    expect(warnings).toEqual([]);
  });

  it.each([
    "- **H1:** Fast — refuted",
    "1. Fast — refuted",
    "### H1\n**Statement:** Fast\n\n**Verdict:** refuted",
  ])("rewords %j where it stands", (written) => {
    const text = `## Hypotheses\n${written}\n`;
    expect(setHypothesis(text, "hl", { id: "H1", statement: "Quick" })).toBe(text.replace("Fast", "Quick"));
  });

  it.each([
    ["- H1: Fast — refuted — G1", "- H1: Fast — ✅ confirmed — G2"],
    ["### H1: Fast\n**Verdict:** refuted", "### H1: Fast\n**Verdict:** ✅ confirmed — G2"],
    [
      "### H1: Fast\n- Status: refuted\n- Evidence: G1",
      "### H1: Fast\n- Status: ✅ confirmed\n- Evidence: G2",
    ],
  ])("changes the verdict of %j where it stands", (before, after) => {
    const change = { id: "H1", label: labelOf("confirmed"), evidence: "G2" };
    expect(setHypothesis(`## Hypotheses\n${before}`, "res", change)).toBe(`## Hypotheses\n${after}`);
  });

  it("writes any words so that they read back, on one line", () => {
    const pieces = fc.constantFrom(
      "|",
      "\\",
      "*",
      "_",
      "~~",
      "<!--",
      "-->",
      "\n",
      " ",
      "[a](b)",
      "&amp;",
      "#",
      "я",
      "**",
      "<b>",
      "<br>",
    );
    fc.assert(
      fc.property(fc.array(pieces, { maxLength: 12 }), (parts) => {
        const statement = `a${parts.join("")}z`;
        const after = setHypothesis(hl, "hl", { id: "H1", statement });
        expect(read("HL.md", after).hypotheses?.map((fact) => fact.statement)).toEqual([
          statement.replace(/\s+/g, " "),
          "It is small",
        ]);
        expect(after.split("\n")).toHaveLength(hl.split("\n").length);
      }),
      { seed: 1, numRuns: 300 },
    );
  });
});

describe("upsertIteration", () => {
  const plan =
    "max_iterations: 3  # soft\niterations:\n  - number: 1\n    focus: >\n      Long\n      text\n\n    status: pending # mine\n\n# end\n";

  it("changes a field's line alone, and adds what is missing", () => {
    expect(upsertIteration(plan, { number: 1, status: "complete", resFile: "RES.md" })).toBe(
      plan.replace("pending # mine", "complete # mine\n    res_file: RES.md"),
    );
  });

  it.each([
    plan,
    plan.replaceAll("\n", "\r\n"),
    newIterationsFile({ key: "T-1", title: "A: b", minIterations: 2, maxIterations: 4 }),
    "",
    "iterations: []",
    "iterations:\n- {number: 1, status: complete}\n",
    "iterations:\n  1:\n    status: complete\n",
    "iterations:\n\t- number: 1\n\t  focus: a: b\n",
  ])("adds and then changes an entry in %j", (text) => {
    const added = upsertIteration(text, {
      number: 2,
      focus: 'Why: "this"\nand #that',
      hypotheses: ["H1", "H2"],
    });
    const { plan: after, warnings } = read(
      "iterations.yaml",
      upsertIteration(added, { number: 2, status: "complete" }),
    );
    expect(after?.iterations.at(-1)).toMatchObject({
      number: 2,
      focus: 'Why: "this"\nand #that',
      hypotheses: ["H1", "H2"],
      status: "complete",
    });
    expect(warnings).toEqual([]);
  });
});

describe("a task's status", () => {
  it("moves in status.md", () => {
    const before = newStatusFile({
      key: "T-1",
      title: "Cache",
      status: "TODO",
      time: new Date(0),
    }).replaceAll("\n", "\r\n");
    expect(updateStatusFile(before, { status: "RES", owner: "Ann", time })).toBe(
      before
        .replace("TODO", "RES")
        .replace("unassigned", "Ann")
        .replace("updated: 19700101-000000", "updated: 20260304-050607"),
    );
    expect(updateStatusFile("# Task\n**Status:** TODO\n", { status: "RES", time })).toBe(
      "# Task\n**Status:** RES\n",
    );
  });

  it("is noted in the journal", () => {
    const entry = newJournalEntry(
      { kind: "transition", from: "TODO", to: "RES", refs: ["status.md"], summary: "Moved", time },
      "ann",
      "ab12",
    );
    expect(entry.path).toBe("journal/20260304-050607__transition__ab12.md");
    expect(entry.content).toContain("from: TODO\nto: RES\n");
  });

  it("moves on the Task Board, which gains what it lacks", () => {
    const board = setBoardRow("# Project\n", {
      key: "T-1",
      title: "A | B",
      link: "tasks/T-1/",
      statusLabel: "⬜ TODO",
    });
    expect(setBoardRow(board, { key: "T-1", statusLabel: "🔬 RES" })).toBe(
      board.replace("⬜ TODO", "🔬 RES"),
    );
    expect(readDocument("README.md", setBoardRow(board, { key: "T-1", owner: "Ann" })).board).toMatchObject([
      { key: "T-1", title: "A | B", status: "TODO", owner: "Ann" },
    ]);
  });
});
