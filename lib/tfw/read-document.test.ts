import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { guessWarnings } from "./guess-warnings";
import { LIMITS } from "./limits";
import { readAlone } from "./read-alone";
import { readDocument } from "./read-document";
import { documentFactsSchema } from "./types";

const RES = `# RES — AB-1: Cache the catalogue

## Decisions

| # | Decision | Rationale |
|---|---|---|
| D1 | Cache for a minute | Prices change hourly |
| D2 | Purge by tag | Supersedes D1 |

## Open Questions

| # | Question | Status | Answer |
|---|---|---|---|
| Q1 | Who purges? | Open | Nobody yet |

## Hypotheses (from HL §10)

| # | Hypothesis | HL Status | RES Status | Evidence |
|---|---|---|---|---|
| H1 | Most reads hit a few pages | open | Confirmed | A week of logs |
| H2 | Stale prices are tolerable | confirmed | Refuted | Support tickets |
| H3b | Images are the bulk | open | Partially confirmed | Only on phones |

## Iteration Status

- **Hypotheses deferred:** H4, H5 (waits for H2)

### Recommendation

- [ ] **SUFFICIENT**
- [x] **MORE NEEDED** — purging
`;

const read = (text, name = "RES.md") => readDocument(`tasks/AB-1/${name}`, text);
const gist = ({ hypotheses, records, recommendation, supersessions, warnings }) => ({
  hypotheses: hypotheses?.map(({ id, statement, verdict }) =>
    [id, statement, verdict?.status, verdict?.evidence].join("/").toLowerCase(),
  ),
  records: records?.map(({ kind, id, text, detail }) => [kind, id, text, detail].join("/").toLowerCase()),
  outcome: recommendation?.outcome,
  supersessions: supersessions?.map(({ id, by }) => [id, by]),
  warnings,
});
const rows = (change) => (text) => text.replace(/^\| (.*) \|$/gm, (_, row) => change(row.split(" | ")));
const noDelimiters = (text) => text.replace(/^\|-.*\n/gm, "");
const piped = (cells) => `| ${cells.join(" | ")} |`;

const WAYS = {
  CRLF: (text) => text.replaceAll("\n", "\r\n"),
  CR: (text) => text.replaceAll("\n", "\r"),
  "a terminal's colours": (text) => text.replace(/^#.*|Refuted/gm, "\x1b[1;32m$&\x1b[0m"),
  "upper case": (text) => text.toUpperCase(),
  "lower case": (text) => text.toLowerCase(),
  "no-break spaces": (text) => text.replaceAll(" ", "\u00a0"),
  "double spaces": (text) => text.replaceAll(" ", "  "),
  "trailing blanks": (text) => text.replaceAll("\n", " \t\n"),
  "indented throughout": (text) => text.replace(/^/gm, "    "),
  "indented with tabs": (text) => text.replace(/^\|/gm, "\t|"),
  "quoted throughout": (text) => text.replace(/^/gm, "> "),
  "in a chat's fence": (text) => `Here it is:\n\n\`\`\`markdown\n${text}\`\`\`\n`,
  "no blank lines": (text) => text.replaceAll("\n\n", "\n"),
  "a blank line after every line": (text) => text.replaceAll("\n", "\n\n"),
  "no delimiter rows": noDelimiters,
  "a delimiter under every row": rows((cells) => `${piped(cells)}\n|---|---|`),
  "dashes in delimiters": (text) => text.replaceAll("---", "—"),
  "no outer pipes": (text) => rows((cells) => cells.join(" | "))(text).replace(/^\|(-.*)\|$/gm, "$1"),
  "no closing pipes": rows((cells) => `| ${cells.join(" | ")}`),
  "no padding": rows((cells) => `|${cells.join("|")}|`),
  "an empty column": rows((cells) => piped([...cells, ""])),
  "an empty first column": rows((cells) => piped(["", ...cells])),
  "an empty row above each header": (text) => text.replace(/^(\|.*)\n(\|-.*)/gm, "| | | |\n$2\n$1"),
  "Roman numerals": (text) => text.replace(/^## /gm, "## IV. "),
  "columns reversed": rows((cells) => piped(cells.reverse())),
  "bold cells": rows((cells) => piped(cells.map((cell) => `**${cell}**`))),
  "code and links": rows(([id, ...cells]) => piped([`[\`${id}\`](#x)`, ...cells.map((cell) => `_${cell}_`)])),
  tabs: (text) => rows((cells) => cells.join("\t"))(noDelimiters(text)),
  "aligned spaces": (text) =>
    rows((cells) => cells.map((cell) => cell.padEnd(30)).join(""))(noDelimiters(text)),
  "box drawing": (text) => text.replace(/^\|-.*/gm, "├───┼───┤").replaceAll("|", "│"),
  "wrapped rows": (text) => text.replace("hit a few", "hit\na few").replace("tolerable | ", "tolerable |\n"),
  "a remark inside a table": (text) => text.replace("| H2", "\nAdded on Monday.\n\n| H2"),
  "a comment inside a table": (text) =>
    text.replace("| H2", "<!-- | H9 | Old | open | Confirmed | x | -->\n| H2"),
  "a rule under each table": (text) => text.replaceAll("|\n\n", "|\n---\n"),
  "a repeated header": (text) =>
    text.replace("| H2", "\n| # | Hypothesis | HL Status | RES Status | Evidence |\n|-|-|-|-|-|\n| H2"),
  corrections: (text) =>
    text.replace("| Refuted", "| ~~Confirmed~~ Refuted").replace("| Confirmed |", "| testing → confirmed |"),
  "ids with dashes and in Cyrillic": (text) => text.replace("| H1", "| H-1").replace("| H2", "| Н2"),
  "numbered headings with emoji": (text) => text.replace(/^## /gm, "## 4. 🔎 "),
  "headings without a space": (text) => text.replace(/^(##+) /gm, "$1"),
  "underlined headings": (text) => text.replace(/^## (.*)/gm, "$1\n-----"),
  "bold headings": (text) => text.replace(/^##+ (.*)/gm, "**$1**"),
  "copied from a page": (text) =>
    rows((cells) => cells.join("\t"))(noDelimiters(text))
      .replace(/^#+ (.*)/gm, "$1¶")
      .replace(/^- |\*\*/gm, ""),
  "copied from a chat": (text) =>
    rows((cells) => cells.join("\t"))(noDelimiters(text))
      .replace(/^#+ |^- |\*\*/gm, "")
      .replaceAll("\n\n", "\n"),
  "an example in code": (text) =>
    `${text}\n\`\`\`\n| # | Hypothesis | Status |\n|-|-|-|\n| H8 | x | confirmed |\n\`\`\`\n`,
  "another table that names one": (text) =>
    `${text}\n## Checkpoint\n| Found | Remaining |\n|-|-|\n| H2 confirmed | — |\n`,
  Russian: (text) =>
    Object.entries({
      "## Decisions": "## Решения",
      "Decision | Rationale": "Решение | Обоснование",
      "Open Questions": "Открытые вопросы",
      "Question | Status | Answer": "Вопрос | Статус | Ответ",
      "Hypotheses (from": "Гипотезы (из",
      "Hypothesis | HL Status | RES Status | Evidence": "Гипотеза | Статус HL | Статус RES | Доказательства",
      "Partially confirmed": "Частично подтверждена",
      Confirmed: "Подтверждена",
      Refuted: "Не подтвердилась",
      "Hypotheses deferred": "Отложенные гипотезы",
      Recommendation: "Рекомендация",
      "MORE NEEDED": "НУЖНО ЕЩЁ",
    }).reduce((result, [english, russian]) => result.replace(english, russian), text),
};

describe("a RES", () => {
  it("gives its verdicts, records and recommendation", () => {
    expect(gist(read(RES))).toEqual({
      hypotheses: [
        "h1/most reads hit a few pages/confirmed/a week of logs",
        "h2/stale prices are tolerable/refuted/support tickets",
        "h3b/images are the bulk/partial/only on phones",
        "h4//deferred/waits for h2",
        "h5//deferred/waits for h2",
      ],
      records: [
        "decision/d1/cache for a minute/prices change hourly",
        "decision/d2/purge by tag/supersedes d1",
        "question/q1/who purges?/nobody yet",
      ],
      outcome: "more-needed",
      supersessions: [["D1", "D2"]],
      warnings: [],
    });
    expect(read(RES).hypotheses?.[1]?.line).toBe(21);
  });

  it.each(Object.entries(WAYS))("reads the same with %s", (_, retype) => {
    expect(gist(read(retype(RES)))).toEqual(gist(read(RES)));
  });

  it("keeps pipes that belong to a cell", () => {
    for (const written of ["a \\| b", "`a | b`"])
      expect(read(RES.replace("Most reads", written)).hypotheses?.[0]).toMatchObject({
        statement: "a | b hit a few pages",
        verdict: { status: "confirmed" },
      });
  });

  it.each([
    ["unknown wording", RES.replace("| Refuted", "| Hmm"), 21],
    ["a stray pipe", RES.replace("Stale prices", "Stale | prices"), 21],
    ["a missing cell", RES.replace("confirmed | Refuted", "Refuted"), 21],
    ["a row cut short", RES.replace("| confirmed | Refuted | Support tickets |", ""), 21],
    ["a row in HTML", RES.replace(/\| H2.*/, "<tr><td>H2</td><td>Stale</td><td>Refuted</td></tr>"), 21],
    ["a row without an id", RES.replace("| H2 |", "| ? |"), 21],
  ])("warns by line about %s, and does not guess", (_, text, line) => {
    const { hypotheses, warnings } = read(text);
    expect(warnings.map((warning) => warning.line)).toContain(line);
    expect([undefined, "unknown"]).toContain(hypotheses?.find(({ id }) => id === "H2")?.verdict?.status);
    expect(hypotheses?.find(({ id }) => id === "H3b")?.verdict?.status).toBe("partial");
  });

  it("warns of a decision whose id is taken", () => {
    expect(read(RES.replace("| D2", "| D1")).warnings).toMatchObject([{ line: 8 }]);
  });

  it("is read past a fence that is never closed", () => {
    const { hypotheses, warnings } = read(RES.replace("## Hypotheses", "```\ncode\n## Hypotheses"));
    expect(hypotheses).toHaveLength(5);
    expect(warnings).toMatchObject([{ line: 16 }]);
  });

  it.each([
    "- **H1**: It is fast — ✅ confirmed — G1",
    "1. H1. It is fast (confirmed)",
    "### H1: It is fast\n**Status:** Confirmed\n",
    "**H1 — It is fast**\n\n- Verdict: supported",
    "| Hypothesis | Verdict |\n|-|-|\n| H1: It is fast | Confirmed |",
    "| # | Hypothesis | Outcome |\n|-|-|-|\n| 1 | It is fast | Confirmed |",
    "│ #  │ Hypothesis │ Status    │\n├────┼────────────┼───────────┤\n│ H1 │ It is      │ confirmed │\n│    │ fast       │           │\n└────┴────────────┴───────────┘",
    "| # | Hypothesis | Status (iter 1) | Status |\n|-|-|-|-|\n| Hypothesis 1 | It is fast | refuted | confirmed |",
    "| # | Hypothesis | Status |\n|-|-|-|\n| H1 | It is fast | confirmed |\n\n### Hypotheses for later\n| # | Hypothesis | Status |\n|-|-|-|\n| H1 | Again | open |",
    "| # | Hypothesis | Iter 1 | Iter 2 |\n|-|-|-|-|\n| H1 (RES1) | It is fast | refuted | confirmed |",
    "| # | Hypothesis | Status | Verdict |\n|-|-|-|-|\n| H1 | It is fast | open | confirmed |",
    "| ID | Claim | Status (HL) | Status (RES) |\n|-|-|-|-|\n| H1 | It is fast | open | confirmed |",
    "| # | Hypothesis (HL §10) | Status after research |\n|-|-|-|\n| H1 | It is fast | confirmed |",
  ])("reads a hypothesis written as %j", (text) => {
    expect(read(`# RES\n\n## Hypotheses\n\n${text}\n`)).toMatchObject({
      hypotheses: [{ id: "H1", statement: "It is fast", verdict: { status: "confirmed" } }],
      warnings: [],
    });
  });

  it.each([
    "| H1 | It is fast | open | confirmed |",
    "| # | Hypothesis | Prior | RES Status |\n|-|-|-|-|\n| H1 | It is fast | confirmed | unchanged |",
    "| # | Hypothesis | Evidence status |\n|-|-|-|\n| H1 | It is fast | confirmed |",
    "### Hypotheses from iteration 1\n| # | Hypothesis | Status |\n|-|-|-|\n| H1 | It is fast | confirmed |",
  ])("only guesses at a verdict written as %j", (text) => {
    const { hypotheses, warnings } = read(`# RES\n\n## Hypotheses\n\n${text}\n`);
    expect(hypotheses).toMatchObject([
      { statement: "It is fast", verdict: { status: "confirmed", sure: false } },
    ]);
    expect(warnings).toMatchObject([{ line: hypotheses[0].line }]);
  });

  it.each([
    ["H1–H3", ["H1", "H2", "H3"]],
    ["H1 and H2 (after H7)", ["H1", "H2"]],
    ["None. H3 goes on", []],
    ["H1 — needs H2. H3 is done", ["H1"]],
    ["H1 (too costly),\n  H2 (later)", ["H1", "H2"]],
    ["H1 H2", ["H1", "H2"]],
    ["\n  - H1: later\n  - H2\n- Gaps: H5", ["H1", "H2"]],
  ])("defers %j", (value, ids) => {
    expect(read(`- Hypotheses deferred: ${value}`).hypotheses?.map(({ id }) => id) ?? []).toEqual(ids);
  });
});

const CHALLENGE = `# Challenge

## Consistency Check

**Incompatible pairs:**

| Dimension A | Alternative | Dimension B | Alternative | Why incompatible |
|---|---|---|---|---|
| D1: Store | Memory | D2: Purge | By tag | No index |

**Surviving configurations** (after pairs):

| Config | Store | Purge | Notes |
|---|---|---|---|
| C2 ✅ | Disk | By tag | Cheap |
| C3' | Memory | None | Simple |

**Eliminated configurations:**

| Config | Reason |
|---|---|
| C1, C4 | No index |

**Unexpected survivors:**

- None

## Findings

### C1: Is the disk fast enough?

It is.
`;

describe("a Challenge", () => {
  const space = ({ configurations, pairs, records }) =>
    [
      ...configurations.map(({ id, outcome, reason }) => `${id} ${outcome} ${reason}`),
      ...pairs.map(({ a, b }) => [a.value, b.value].sort().join("×")),
      ...records.map(({ id }) => id),
    ]
      .join()
      .toLowerCase();

  it.each(Object.entries(WAYS))("gives survivors, eliminations, pairs and findings with %s", (_, retype) => {
    expect(space({ records: [], ...read(retype(CHALLENGE), "4_challenge.md") }).replace(/,c1$/, "")).toBe(
      "c2 survived null,c3' survived null,c1 eliminated no index,c4 eliminated no index,by tag×memory",
    );
  });

  it("tells a finding from a configuration of the same id", () => {
    expect(read(CHALLENGE, "4_challenge.md").records).toMatchObject([
      { kind: "finding", id: "C1", text: "Is the disk fast enough?", detail: "It is." },
    ]);
  });
});

describe("a document alone", () => {
  it("gets its kind, task and iteration from its text", () => {
    const { tasks } = readAlone("paste.txt", WAYS["copied from a page"](RES.replace("AB-1:", "AB-1 iter3:")));
    expect(tasks).toMatchObject([
      { key: "AB-1", title: "Cache the catalogue", iterations: [{ number: 3, resPath: "paste.txt" }] },
    ]);
  });

  it("says so if it is none of the method's", () => {
    expect(readAlone("list.txt", "Milk, eggs")).toMatchObject({ tasks: [], warnings: [{ line: 1 }] });
  });
});

describe("any text", () => {
  const names = fc.constantFrom(
    "RES.md",
    "HL.md",
    "4_challenge.md",
    "2_gather.md",
    "REVIEW.md",
    "status.md",
    "iterations.yaml",
  );
  const scraps = fc.oneof(
    fc.constantFrom(...RES.split("\n"), ...CHALLENGE.split("\n")).map((line) => `${line}\n`),
    fc.constantFrom(
      "|",
      "\t",
      "\r",
      "\n",
      "```",
      "<!--",
      "> ",
      "- ",
      "~~",
      "[",
      "\\",
      "---\n",
      "a: ",
      "*x",
      "&x ",
      "\0",
      "\ud800",
      "H1–H99",
    ),
    fc.string({ unit: "grapheme", maxLength: 8 }),
  );

  it("gives facts that can be stored, with lines that exist", () => {
    fc.assert(
      fc.property(names, fc.array(scraps, { maxLength: 60 }), (name, parts) => {
        const text = parts.join("");
        const facts = documentFactsSchema.parse(read(text, name));
        expect(JSON.stringify(facts)).not.toMatch(/(?<!\\)\\u(?:0000|d[89a-f])/);
        for (const { line } of [...facts.warnings, ...(facts.hypotheses ?? [])])
          expect(line).toBeLessThanOrEqual(text.split(/\r\n|\r|\n/).length);
      }),
      { seed: 7, numRuns: 600 },
    );
  });

  it("comes to an end however often a scrap is repeated", () => {
    fc.assert(
      fc.property(names, fc.array(scraps, { minLength: 1, maxLength: 3 }), (name, parts) => {
        const text = `## Hypotheses\n${parts.join("").repeat(3000).slice(0, 40_000)}`;
        const facts = read(text, name);
        expect(facts.warnings.length - guessWarnings("", facts).length).toBeLessThanOrEqual(LIMITS.warnings);
      }),
      { seed: 8, numRuns: 40 },
    );
  });

  it("is refused past the limits", () => {
    expect(read("x".repeat(LIMITS.characters + 1)).warnings[0]?.message).toContain("kept but not read");
    const many = read(
      `## Hypotheses\n| # | Hypothesis | Status |\n${Array.from({ length: LIMITS.entries + 1 }, (_, n) => `| H${n} | x | open |`).join("\n")}`,
    );
    expect([many.hypotheses?.length, many.warnings.length]).toEqual([LIMITS.entries, 1]);
  });
});
