import { describe, expect, it } from "vitest";
import { readDocument } from "../read-document";

function read(text, file = "RES.md") {
  const { hypotheses = [], warnings } = readDocument(`tasks/AB-1__cache/${file}`, text);
  const verdicts = hypotheses.map(({ id, verdict }) => `${id} ${verdict?.status ?? "-"}`).join(", ");
  return { verdicts, warned: warnings.map(({ line }) => line) };
}

const table = (heading, ...rows) => `## ${heading}\n${rows.map((row) => `| ${row} |`).join("\n")}\n\n`;

describe("the column of verdicts", () => {
  it.each([
    ["Status | RES1 Status", "refuted | confirmed"],
    ["Status | RES1 Status", "open | refuted"],
    ["Status after iter 1 | This iteration", "partial | refuted"],
    ["Verdict | Resulting decision | Evidence status", "refuted | Accepted D1 | verified"],
    ["Status | Test result", "refuted | Passed 3 of 10 runs"],
    ["Old status | Proposed HL status", "open | refuted"],
    ["Status (HL → RES)", "open → refuted"],
  ])("is found among %s", (header, cells) => {
    const text = table("Hypotheses", `# | Hypothesis | ${header}`, `H1 | A cache helps | ${cells}`);
    expect(read(text)).toEqual({ verdicts: "H1 refuted", warned: [] });
  });

  it("gives a guess at the earlier status where it says that nothing changed", () => {
    const text = table(
      "Hypotheses",
      "# | Hypothesis | Iter 1 status | Iter 2 status",
      "H1 | A cache helps | refuted | ✅ no change",
    );
    expect(read(text)).toEqual({ verdicts: "H1 refuted", warned: [3] });
  });

  it("is not an HL's column of ticks or colours", () => {
    const text = table(
      "Hypotheses",
      "# | Hypothesis | Changes the plan? | Risk",
      "H1 | A cache helps | Yes | 🔴",
    );
    expect(read(text, "HL.md").verdicts).toBe("H1 -");
  });
});

describe("several tables", () => {
  const own = table("Hypotheses", "# | Hypothesis | RES Status", "H1 | A cache helps | refuted");

  it("leave the last word to the RES's own, and say where another contradicts it", () => {
    const mapping = table("Hypothesis to decision", "Hypothesis | Decision | Status", "H1 | D2 | accepted");
    expect(read(own + mapping)).toEqual({ verdicts: "H1 refuted", warned: [7] });
  });

  it("outrank prose, which is told so", () => {
    expect(read(`${own}- H1: confirmed`)).toEqual({ verdicts: "H1 refuted", warned: [5] });
  });

  it("do not bring back an earlier iteration's verdict", () => {
    const history = table(
      "Hypotheses from iteration 1",
      "# | Hypothesis | RES Status",
      "H1 | A cache helps | partial",
    );
    expect(read(own + history).verdicts).toBe("H1 refuted");
  });

  it.each([
    ["🟡 testing", "H1 confirmed"],
    ["deferred", "H1 deferred"],
  ])("settle a hypothesis that the RES's own table leaves as %s, unless it defers it", (label, verdicts) => {
    const results = table("Results", "# | Claim | Verdict", "H1 | A cache helps | confirmed");
    expect(read(own.replace("refuted", label) + results).verdicts).toBe(verdicts);
  });

  it("are found under any heading", () => {
    expect(
      read(table("Results", "# | Claim | Verdict", "H1(a) | Reads | ✅", "H1(b) | Writes | ❌")).verdicts,
    ).toBe("H1a confirmed, H1b refuted");
  });
});

describe("hypotheses outside a table", () => {
  it.each([
    "- **H1** (a cache helps): **refuted**. See the benchmark.",
    "**H1 — A cache helps.** Refuted. See the benchmark.",
    "### H1: A cache helps\n| Field | Value |\n|-|-|\n| Verdict | Refuted |",
    "### H1: A cache helps\n**Verdict: ❌ REFUTED**",
    "### H1: A cache helps\nWe measured.\n#### Verdict\nRefuted",
  ])("get their verdict from %j", (text) => {
    expect(read(`## Hypotheses\n${text}`)).toEqual({ verdicts: "H1 refuted", warned: [] });
  });

  it("get a guess from the line under their heading", () => {
    const text = "## Hypotheses\n### H1: A cache helps\n**Refuted.** See the benchmark.";
    expect(read(text)).toEqual({ verdicts: "H1 refuted", warned: [2] });
  });

  it.each([
    ["- H1 refuted.", "", 2],
    ["### ❌ H1: A cache helps", "H1 -", 2],
    ["### Refuted\n- H1: A cache helps", "H1 -", 3],
  ])("get no verdict, and a warning, from %j", (text, verdicts, line) => {
    expect(read(`## Hypotheses\n${text}`)).toEqual({ verdicts, warned: [line] });
  });

  it("get none from the words of their statement", () => {
    const text =
      "## Hypotheses\n- H1: Failed jobs are retried\n- H2: Keep the old API (supported until 2030)";
    expect(read(text, "HL.md").verdicts).toBe("H1 -, H2 -");
  });

  it("share a remark in the closing summary", () => {
    expect(read("- **Hypotheses tested:** H1, H2 (both refuted), H3 ✅").verdicts).toBe(
      "H1 refuted, H2 refuted, H3 confirmed",
    );
  });
});

it.each([
  "## Hypotheses\n- **Refuted:** H1 (too slow)",
  "## Hypotheses\nThe first claim (H1) held up.",
  "## Hypotheses\n- H1: A cache helps, or so we found",
])("warns of a RES whose verdicts cannot be read: %j", (text) => {
  expect(read(text).warned).toEqual([2]);
});

it.each(["{tenant and sku are unique}", "{Text search is slow}", '{"cache": true}'])(
  "keeps the hypothesis %s, and leaves out a template's placeholder",
  (statement) => {
    const rows = [`H1 | ${statement} | open`, "H2 | {Statement to verify} | open", "H3 | {text} | open"];
    const { hypotheses } = readDocument(
      "HL.md",
      table("Hypotheses", "# | Hypothesis | Status", ...rows),
      "hl",
    );
    expect(hypotheses).toMatchObject([{ id: "H1", statement }]);
  },
);

it("does not take a comment's marks in two rows for a comment", () => {
  const rows = ["H1 | Starts with <!-- | refuted", "H2 | Ends with --> | confirmed"];
  expect(read(table("Hypotheses", "# | Hypothesis | Status", ...rows)).verdicts).toBe(
    "H1 refuted, H2 confirmed",
  );
});

it("reads past a fence that only the next block of code closes", () => {
  const hypotheses = table("Hypotheses", "# | Hypothesis | Status", "H1 | A cache helps | refuted");
  const text = ["## Map", "```", "a tree", hypotheses, "```sh", "ls", "```"].join("\n");
  expect(read(text)).toEqual({ verdicts: "H1 refuted", warned: [2] });
});
