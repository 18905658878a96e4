import { describe, expect, it } from "vitest";
import { flagsOf, hasChanged, timelineOf } from "./attention";
import { shortStatus } from "./guesses";
import { decodeText, encodeLike } from "./encoding";
import { readProject } from "./read-project";
import { recordsAbout, resolveReference } from "./references";

const project = (files) =>
  readProject(Object.entries(files).map(([path, content]) => ({ path, content: Buffer.from(content) })));
const inTask = (files) =>
  project(
    Object.fromEntries(Object.entries(files).map(([name, text]) => [`tasks/AB-1__cache/${name}`, text])),
  );
const table = (...rows) =>
  `## Hypotheses\n| # | Hypothesis | Status | Evidence |\n|-|-|-|-|\n${rows.map((row) => `| ${row} |`).join("\n")}\n`;
const judging = (status) => table(`H1 | Fast | ${status} | Logs`);

it("takes Г1 for the H1 of its HL, and an extended test for no refinement", () => {
  const { tasks } = inTask({
    "HL.md": judging("open"),
    "RES.md": table("Г1 | Fast | Extended testing confirmed it | Logs"),
  });
  expect(tasks[0].hypotheses).toMatchObject([{ id: "H1", status: "confirmed" }]);
});

it("warns of survivors that go by nicknames, and eliminates nothing", () => {
  const { tasks, warnings } = inTask({
    "research/iter1/3_extract.md": "## Configuration Space\n| Config | Store |\n|-|-|\n| C1 | disk |",
    "research/iter1/4_challenge.md": "## Survivors\n| Config | Notes |\n|-|-|\n| Plain disk | simple |",
  });
  expect(tasks[0].iterations[0].configurations).toMatchObject([{ id: "C1", outcome: "open" }]);
  expect(warnings).toMatchObject([{ message: expect.stringContaining("Not every survivor could be read") }]);
});

it.each([
  "## Coverage\n| # | Where | Covered |\n|-|-|-|\n| H1 | G2 | ✅ |",
  "## Next steps\n| # | Action | Status |\n|-|-|-|\n| H1 | Measure | open |",
  "## Hosts\n| # | Machine | Result |\n|-|-|-|\n| H100 | rented | ✅ |",
  "## Findings\n- H264: not supported",
  "## Recap of iteration 1\n- H1: confirmed",
])("warns rather than take a verdict from %j", (text) => {
  const { tasks, warnings } = inTask({ "RES.md": text });
  expect(tasks[0].hypotheses).toEqual([]);
  expect(warnings).toMatchObject([{ message: expect.stringContaining("could not be read from this line") }]);
});

describe("iterations", () => {
  it("are not made of a RES in two languages", () => {
    const { tasks, warnings } = inTask({
      "research/en/RES.md": judging("open"),
      "research/ru/RES.md": judging("open"),
    });
    expect(tasks[0].iterations).toHaveLength(1);
    expect(warnings).toHaveLength(1);
  });

  it("are not made of folders that only look numbered", () => {
    const { tasks } = inTask({
      "RES.md": judging("open"),
      "research/i18n/notes.md": "Text",
      "research/run-3/log.md": "Text",
    });
    expect(tasks[0].iterations.map(({ number }) => number)).toEqual([1]);
  });

  it.each([
    ["research/iter1/RES.md", "research/iter2/RES.md"],
    ["RES__AB-1__cache.md", "RES__iter2__purging.md"],
    ["research/RES__AB-1__cache.md", "research2/RES__more.md"],
    ["Research/Iteration-01/res.MD", "Research/Iteration-02/res.MD"],
    ["RES__AB-1__cache.md", "phase-a/RES__phase-a__purging.md"],
  ])("are numbered from %s and %s", (first, second) => {
    const { tasks, warnings } = inTask({ [first]: judging("refuted"), [second]: judging("confirmed") });
    expect(tasks[0]?.hypotheses[0]).toMatchObject({
      status: "confirmed",
      verdicts: [{ iteration: 1, status: "refuted" }, { iteration: 2 }],
    });
    expect(warnings).toEqual([]);
  });

  it("take their number from iterations.yaml or the text where the path has none", () => {
    const { tasks } = inTask({
      "iterations.yaml":
        "Iterations:\n\t- Number: 3\n\t  focus: Why: purging\n\t  hypotheses: H1, h2\n\t  res_file: .\\RES__b.md\n\t- number: 4\n",
      "RES__a.md": "# RES — AB-1 iter2: A",
      "RES__b.md": "# RES — AB-1: B",
    });
    expect(tasks[0]?.iterations).toMatchObject([
      { number: 2, title: "A" },
      { number: 3, title: "B", focus: "Why: purging", plannedHypotheses: ["H1", "H2"] },
      { number: 4, state: "planned", folder: "tasks/AB-1__cache/research/iter4" },
    ]);
  });

  it.each([
    "iterations:\n\t- number: 1\n\t\tfocus: Purging",
    "```yaml\niterations:\n- number:1\n  focus: “Purging”\n```",
  ])("are planned by %j", (text) => {
    expect(inTask({ "iterations.yaml": text })).toMatchObject({
      tasks: [{ iterations: [{ focus: "Purging" }] }],
      warnings: [],
    });
  });

  it("prefer a RES to its copy, and say so", () => {
    const { tasks, warnings } = inTask({
      "research/iter1/RES.md": judging("confirmed"),
      "research/iter1/RES (copy).md": judging("refuted"),
    });
    expect(tasks[0]?.hypotheses[0]?.status).toBe("confirmed");
    expect(warnings).toMatchObject([{ file: expect.stringContaining("(copy)") }]);
  });
});

describe("tasks", () => {
  it("are found in every layout, and status.md outranks the Task Board", () => {
    const { tasks } = project({
      "README.md":
        "## Task Board\n| ID | Task | Status |\n|-|-|-|\n| AB-1 | One | 🔬 RES |\n| AB-2 | Two | 📚 KNW (A) |\n| ~~AB-3~~ | ~~Three~~ | — |",
      "tasks/AB-1__one/status.md": "---\nlifecycle: UNDECLARED\nlifecycle_verbatim: ❄️ Frozen\n---",
      "workspace/2026/AB_20260101-101010_X/HL.md": "# HL — AB_20260101-101010_X: Four",
      "tasks/2026/20260202-101010__five/RES.md": "",
      "src/tasks/queue/README.md": "# Code",
      ".tfw/templates/RES.md": judging("open"),
    });
    expect(tasks.map(({ key, title, status }) => `${key} ${title} ${status}`).sort()).toEqual([
      "20260202-101010__five Five RES",
      "AB-1 One FROZEN",
      "AB-2 Two KNW",
      "AB-3 Three DROPPED",
      "AB_20260101-101010_X Four HL_DRAFT",
    ]);
  });

  it("have phases, each with its review's verdict", () => {
    const { tasks } = inTask({
      "TS__PhaseA__core.md": "",
      "REVIEW__PhaseA__core.md": "## 4. Verdict\n\n**🔄 REVISE** — not approved yet",
      "phase-b/REVIEW.md": "> **Verdict**: ✅ APPROVE / 🔄 REVISE / ❌ REJECT",
    });
    expect(tasks[0]?.phases).toMatchObject([
      { id: "phase-a", reviewVerdict: "revise" },
      { id: "phase-b", reviewVerdict: null },
    ]);
  });
});

describe("encodings", () => {
  const text = table("H1 | Кэш ускоряет чтение | Подтверждена | Журналы").replaceAll("\n", "\r\n");
  const windows1251 = Array.from(text, (char) => char.charCodeAt(0) - (char >= "А" ? 0x350 : 0));

  it.each([
    ["UTF-8 with a mark", Buffer.from(`\ufeff${text}`)],
    ["UTF-16 LE", Buffer.from(`\ufeff${text}`, "utf16le")],
    ["UTF-16 BE without a mark", Buffer.from(text, "utf16le").swap16()],
    ["Windows-1251", Buffer.from(windows1251)],
  ])("%s is read, and written back the same", (_, bytes) => {
    expect(inTask({ "HL.md": bytes }).tasks[0]?.hypotheses).toMatchObject([
      { statement: "Кэш ускоряет чтение", status: "confirmed" },
    ]);
    expect(Buffer.from(encodeLike(bytes, decodeText(bytes).text.replaceAll("\r", "")))).toEqual(bytes);
  });

  it("a stray zero byte is reported, and the text is read", () => {
    const { tasks, warnings } = inTask({ "HL.md": `${judging("open")}${"More text. ".repeat(10)}\0` });
    expect([tasks[0]?.hypotheses.length, warnings.length]).toEqual([1, 1]);
  });

  it("a binary file stops nothing else", () => {
    const { tasks, warnings } = inTask({ "RES.md": [0x50, 0x4b, 0, 0, 3], "HL.md": judging("open") });
    expect(tasks[0]?.hypotheses).toHaveLength(1);
    expect(warnings[0]).toMatchObject({
      file: expect.stringContaining("RES.md"),
      message: expect.stringContaining("not a text file"),
    });
  });
});

describe("what is known", () => {
  const [task] = inTask({
    "HL.md": table("H1 | a | open |", "H2 | b | open |", "H3 | c | confirmed |", "H4 | d | open |"),
    "research/iter1/2_gather.md":
      "## Dimensions\n| Dimension | Alt A | Alt B |\n|-|-|-|\n| D1: Store | Disk | Memory |\n## Findings\n### G1: Logs",
    "research/iter1/4_challenge.md": "## Surviving configurations\n- C1\n## Findings\n### C1: Too slow?",
    "research/iter1/RES.md": `${table("H1 | a | confirmed | G1", "H3 | c | confirmed |")}\n## Decisions\n- D1: Act on H1–H3\n## Iteration Status\nHypotheses deferred: H2`,
    "research/iter2/RES.md": `${table("H1 | a | refuted | Tickets", "H1b | e | eh |")}\n## Decisions\n- D2: Undo. Supersedes D1\n## Iteration Status\nHypotheses deferred: H2, H3`,
  }).tasks;
  const each = (describeOne) =>
    Object.fromEntries(task.hypotheses.map((hypothesis) => [hypothesis.id, describeOne(hypothesis)]));

  it("keeps a tested verdict past a deferral, and flags what needs attention", () => {
    expect(each((hypothesis) => [hypothesis.status, ...flagsOf(hypothesis, task)].join(" "))).toEqual({
      H1: "refuted reversed hl-disagrees",
      H1b: "unknown unreadable",
      H2: "deferred deferred-twice never-tested",
      H3: "confirmed no-evidence",
      H4: "open never-tested",
    });
  });

  it("follows each status through the iterations", () => {
    expect(
      each((hypothesis) =>
        timelineOf(hypothesis, task)
          .flatMap(([number, reading]) => [number, shortStatus(reading)])
          .join(" "),
      ),
    ).toMatchObject({
      H1: "1 confirmed 2 refuted",
      H1b: "2 unknown",
      H4: "1 open 2 open",
    });
    expect(each((hypothesis) => hasChanged(hypothesis, 2))).toMatchObject({ H1: true, H2: false, H3: false });
    expect(task.iterations[0].decisions[0].supersededBy).toEqual({ id: "D2", iteration: 2 });
  });

  it.each([
    ["D1", { iteration: 2, kind: "res" }, "decision"],
    ["D1", { iteration: 1, kind: "gather" }, "dimension"],
    ["C1", { iteration: 1 }, "configuration"],
    ["Challenge C1", {}, "finding"],
    ["RES2 D1", {}, undefined],
    ["S3", {}, undefined],
  ])("reads %s at %j as a %s", (reference, standpoint, meaning) => {
    const [target] = resolveReference(task, reference, standpoint);
    expect(target?.type === "record" ? target.item.kind : target?.type).toBe(meaning);
  });

  it("finds what cites a hypothesis, and what it cites", () => {
    expect(
      each((hypothesis) =>
        Object.values(recordsAbout(task, hypothesis))
          .flat()
          .map(({ record }) => record.id)
          .join(),
      ),
    ).toEqual({ H1: "D1,G1", H1b: "", H2: "D1", H3: "D1", H4: "" });
  });
});

it("carries a verdict over where a later RES says that it is unchanged", () => {
  const { tasks } = inTask({
    "research/RES.md": judging("refuted"),
    "research-v2/RES.md": judging("✅ unchanged"),
  });
  expect(tasks[0]?.hypotheses[0]?.verdicts.map(({ status }) => status)).toEqual(["refuted", "refuted"]);
});

it("takes no iteration from a task's title", () => {
  const { tasks } = project({ "tasks/AB-1__iter3_api/RES__AB-1__iter3_api.md": judging("refuted") });
  expect(tasks[0]?.iterations.map(({ number }) => number)).toEqual([1]);
});

it("warns of two folders with one key", () => {
  const { warnings } = project({ "tasks/AB-1__one/HL.md": "# One", "tasks/AB-1__two/TS.md": "# Two" });
  expect(warnings).toMatchObject([{ file: "tasks/AB-1__two/TS.md" }]);
});

it("reads subtasks, long prefixes and bare emoji on the Task Board", () => {
  const rows = [
    "AB-1a | One | ✅",
    "AB-2.1 | Two | Phase A ✅ DONE, Phase B 🟢 RF",
    "MY-BIG-APP-3 | Three | ONB",
  ];
  const { tasks } = project({ "README.md": ["ID | Task | Status", "-|-|-", ...rows].join("\n") });
  expect(tasks.map(({ key, status }) => `${key} ${status}`)).toEqual([
    "AB-1A DONE",
    "AB-2.1 RF",
    "MY-BIG-APP-3 ONB",
  ]);
});

it.each([
  ["**Eliminated:** C1 (slow) and C2 (racy)\n\n**Survivors:** C3", "eliminated eliminated survived"],
  ["**Unexpected survivors:**\n- C3: cheap after all", "open open survived"],
  [
    "| Config | Survives? |\n|-|-|\n| C1 | No |\n| C2 | Yes |\n| C3 | Survives, as C1 is eliminated |",
    "eliminated survived survived",
  ],
])("takes the outcomes of configurations from %j", (challenge, outcomes) => {
  const { tasks } = inTask({
    "research/extract.md":
      "## Configuration Space\n| Config | Store |\n|-|-|\n| C1 | a |\n| C2 | b |\n| C3 | c |",
    "research/challenge.md": `## Consistency Check\n${challenge}`,
  });
  expect(tasks[0]?.iterations[0]?.configurations.map(({ outcome }) => outcome).join(" ")).toBe(outcomes);
});

it("reads a status.md that has a heading and no front matter", () => {
  const { tasks } = inTask({ "status.md": '# Status\n**Lifecycle:** 🔬 RES\ntitle: "Cache"' });
  expect(tasks[0]).toMatchObject({ status: "RES", title: "Cache" });
});

it("keeps an issue's number in a focus", () => {
  const { tasks } = inTask({ "iterations.yaml": "iterations:\n  - focus: Check issue #4 first" });
  expect(tasks[0]?.iterations[0]?.focus).toBe("Check issue #4 first");
});

it.each([
  ["a RES under another name", "research/iter1/synthesis.md", "# RES — AB-1: Cache", 1],
  ["iterations under another key", "iterations.yaml", "task_id: AB-1\nrounds:\n  - number: 1", 2],
  ["survivors in an essay", "research/challenge.md", "## Survivors\nWe lean towards C2, all told.", 2],
  [
    "decisions without a column of their own",
    "RES.md",
    "## Decisions\n| Area | Plan |\n|-|-|\n| Store | Disk |",
    2,
  ],
  ["a merge conflict", "RES.md", "# RES\n<<<<<<< HEAD\nOurs\n=======\nTheirs\n>>>>>>> main", 2],
  ["merged cells", "RES.md", "## Decisions\n<table><tr><td rowspan=2>D1</td><td>Cache</td></tr></table>", 2],
])("warns of %s", (_, name, text, line) => {
  expect(inTask({ [name]: text }).warnings).toMatchObject([{ line }]);
});
