import { describe, expect, test } from "vitest";
import { editSpace } from "@/lib/testing/spaces";
import { withSeen } from "../carry-over";

const gather = `# Gather

## Dimensions

| Dimension | Alt A | Alt B |
|---|---|---|
| D1: Store | Memory (per process) | Redis |
| D2: Expiry | Timer | On write |
`;
const extract = `# Extract

## Configuration Space

| Config | D1: Store | D2: Expiry |
|---|---|---|
| C1 | Memory | Timer |
| C2 | Memory | On write |
| C3 | Redis | **Every 5 min** |
`;
const challenge = `# Challenge

**Incompatible pairs:**

| Dimension A | Alternative | Dimension B | Alternative | Why incompatible |
|---|---|---|---|---|
| Store | Memory | Expiry | On write | Other processes never hear of it |

**Surviving configurations:**

| Config | D1: Store | D2: Expiry | Notes |
|---|---|---|---|
| C1 | Memory | Timer | Simple |
| C3 | Redis | Every 5 min | Shared |

**Eliminated configurations:**

| Config | Reason |
|---|---|
| C2 | Stale for ever |
`;

const edit = (edits, stages = { gather, extract, challenge }) => editSpace(stages, edits);

const pick = (dimension, alternative) => ({ dimension, alternative });

test("finds why a configuration fell, what is unmatched, and survivors that nobody listed", () => {
  const { space } = edit([]);
  expect(space.configurations.map(({ conflicts }) => conflicts)).toEqual([[], [0], []]);
  expect(space.configurations[2].cells[1]).toMatchObject({ dimension: 1, alternative: null, any: false });
  expect(space).toMatchObject({
    combinations: "4",
    consistent: "3",
    unlisted: [
      [1, 0],
      [1, 1],
    ],
  });
});

test("a new pair eliminates its holders, and changes only their lines", () => {
  const { written, space } = edit([
    { type: "addPair", a: pick(0, 0), b: pick(1, 0), reason: "Drifts | apart" },
  ]);
  expect(space.consistent).toBe("2");
  expect(written).toEqual({
    challenge: challenge
      .replace("of it |\n", "of it |\n| Store | Memory (per process) | Expiry | Timer | Drifts \\| apart |\n")
      .replace("| C1 | Memory |", "| C1 (since eliminated) | Memory |")
      .concat(
        "\n## Outcomes changed by edits\n\n| Config | Outcome | Edit | Reason |\n| --- | --- | --- | --- |\n",
        "| C1 | eliminated | Pair added: Store = Memory (per process) × Expiry = Timer | Drifts \\| apart |\n",
      ),
  });
});

test("removing a pair revives what only it ruled out", () => {
  expect(edit([{ type: "removePair", pair: 0 }]).outcomes).toEqual({
    C1: "survived",
    C2: "survived",
    C3: "survived",
  });
});

test("a pair that comes and goes revives nothing, and deletes no reason", () => {
  const stages = { gather, extract: `${extract}| C4 | Redis | Timer |\n| C5 | Redis | Timer |\n`, challenge };
  const judged = edit(
    [{ type: "setOutcome", configuration: "C4", outcome: "eliminated", reason: "Dear" }],
    stages,
  );
  const paired = edit([{ type: "addPair", a: pick(0, 1), b: pick(1, 0), reason: "" }], judged.saved);
  const { space, saved } = edit([{ type: "removePair", pair: 1 }], paired.saved);
  expect(space.configurations.slice(3)).toMatchObject([
    { outcome: "eliminated", reason: "Dear" },
    { outcome: "eliminated", reason: null },
  ]);
  expect(saved).toEqual(judged.saved);
});

describe("removing an alternative", () => {
  const stages = {
    gather: gather.replace("Memory (per process) | Redis", "Postgres | Postgres with replicas"),
    extract: extract.replaceAll("Memory", "Postgres").replace("Redis", "Postgres with replicas"),
    challenge: challenge.replaceAll("Memory", "Postgres").replace("Redis", "Postgres with replicas"),
  };
  const alternatives = [{ name: "Postgres with replicas", was: 1 }];
  const removal = { type: "editDimension", dimension: 0, name: "Store", alternatives };

  test("eliminates its configurations, and matches them to no other", () => {
    const { space, saved } = edit([removal], stages);
    const gone = { alternative: null, removed: true };
    expect(space.configurations).toMatchObject([
      { outcome: "eliminated", reason: "Alternative removed: Store = Postgres", cells: [gone, {}] },
      { outcome: "eliminated", reason: "Stale for ever", cells: [gone, {}] },
      { outcome: "survived", cells: [{ alternative: 0 }, {}] },
    ]);
    const survive = { type: "setOutcome", configuration: "C1", outcome: "survived", reason: "" };
    expect(() => edit([survive], saved)).toThrow("alternative that was removed");
  });

  test("lets a person give them another, which does not inherit its pairs", () => {
    const written = "Postgres (removed alternative)";
    const { outcomes, space } = edit(
      [removal, { type: "mapCells", column: "D1: Store", written, to: pick(0, 0) }],
      stages,
    );
    expect([outcomes, space.pairs]).toEqual([edit([], stages).outcomes, []]);
  });

  test("leaves a cell unmatched that fitted it and another", () => {
    const unsure = { ...stages, extract: stages.extract.replace("C1 | Postgres", "C1 | Postg") };
    expect(edit([removal], unsure).space.configurations[0].cells[0]).toMatchObject({
      alternative: null,
      removed: false,
    });
  });

  test("is refused where a configuration's words cannot be marked", () => {
    const html = {
      gather: stages.gather,
      extract:
        "## Configuration Space\n<table><tr><th>Config</th><th>Store</th></tr><tr><td>C1</td><td>Postgres</td></tr></table>",
    };
    expect(() => edit([removal], html)).toThrow("in the document itself");
  });
});

describe("an edit made before someone else's", () => {
  /** Their edits are saved first. Mine were made, one after the other, to the space without them. */
  const after = (theirs, mine) => {
    const made = mine.map((one, at) => withSeen(edit(mine.slice(0, at)).space, one));
    return edit(made, edit(theirs).saved);
  };
  const store = (alternatives, name = "Store") => ({
    type: "editDimension",
    dimension: 0,
    name,
    alternatives: alternatives.map(([name, was = null]) => ({ name, was })),
  });
  const [memory, redis] = [
    ["Memory (per process)", 0],
    ["Redis", 1],
  ];
  const pair = { type: "addPair", a: pick(0, 1), b: pick(1, 0), reason: "Mine" };
  const eliminate = (configuration, reason) => ({
    type: "setOutcome",
    configuration,
    outcome: "eliminated",
    reason,
  });

  test("follows what it points at", () => {
    const moved = after([store([redis, ["Disk"], memory])], [pair, { type: "removePair", pair: 0 }]);
    expect(moved.space.pairs).toMatchObject([{ a: { written: "Redis" }, b: { written: "Timer" } }]);
  });

  test("merges with theirs to the same dimension", () => {
    const { space } = after([store([memory, redis, ["Disk"]])], [store([memory, ["Valkey", 1], ["Tape"]])]);
    expect(space.dimensions[0].alternatives).toEqual([memory[0], "Valkey", "Tape", "Disk"]);
    expect(after([store([memory, redis], "Tier")], [pair]).space.pairs[1].a.column).toBe("Tier");
  });

  test("judges the configuration that it added, when they took its id", () => {
    const add = (...alternatives) => ({ type: "addConfiguration", alternatives });
    const { outcomes } = after([add(1, 0)], [add(1, 1), eliminate("C4", "Mine")]);
    expect(outcomes).toMatchObject({ C4: "survived", C5: "eliminated" });
  });

  test("is left out alone if its subject is gone", () => {
    const { clashes, outcomes } = after([store([memory])], [pair, eliminate("C1", "Mine")]);
    expect(clashes).toEqual([{ edit: 0, message: "Store has no alternative “Redis” any more." }]);
    expect(outcomes.C1).toBe("eliminated");
  });

  test("quotes their ruling, and overrules it only if its author insists", () => {
    const { clashes, saved, space } = after([eliminate("C1", "Theirs")], [eliminate("C1", "Mine")]);
    expect([clashes[0].message, space.configurations[0].reason]).toEqual([
      "C1 is eliminated now: “Theirs”.",
      "Theirs",
    ]);
    expect(edit([clashes[0].insist], saved).space.configurations[0].reason).toBe("Mine");
  });
});

test("mapping a cell keeps its author's words", () => {
  const { written, space } = edit([
    { type: "mapCells", column: "D2: Expiry", written: "Every 5 min", to: pick(1, 0) },
  ]);
  expect(written.extract).toBe(extract.replace("**Every", "Timer — **Every"));
  expect(space.unlisted).toEqual([[1, 1]]);
});

test("a column that names no dimension can be mapped too", () => {
  const stages = {
    gather,
    extract: extract.replace("D2: Expiry", "Freshness").replace(/Timer|On write/g, "Soon"),
  };
  const { space } = edit(
    [{ type: "mapCells", column: "Freshness", written: "Soon", to: pick(1, 0) }],
    stages,
  );
  expect(space.configurations.map(({ cells }) => [cells[1].dimension, cells[1].alternative])).toEqual([
    [1, 0],
    [1, 0],
    [1, null],
  ]);
});

test("an unlisted combination becomes a survivor with the next id", () => {
  const { outcomes, written } = edit([{ type: "addConfiguration", alternatives: [1, 1] }]);
  expect(outcomes.C4).toBe("survived");
  expect(written.extract).toBe(`${extract}| C4 | Redis | On write |\n`);
});

test("configurations and pairs follow a renamed dimension and its reordered alternatives", () => {
  const alternatives = [
    { name: "Disk", was: null },
    { name: "Valkey", was: 1 },
    { name: "Heap", was: 0 },
  ];
  const { space, outcomes } = edit([{ type: "editDimension", dimension: 0, name: "Tier", alternatives }]);
  expect(space.dimensions[0]).toMatchObject({
    id: "D1",
    name: "Tier",
    alternatives: ["Disk", "Valkey", "Heap"],
  });
  expect(space.configurations.map(({ cells }) => cells[0].alternative)).toEqual([2, 2, 1]);
  expect([space.consistent, outcomes]).toEqual(["5", edit([]).outcomes]);
});

test("pairs go with their alternative or dimension", () => {
  const only = {
    type: "editDimension",
    dimension: 1,
    name: "Expiry",
    alternatives: [{ name: "Timer", was: 0 }],
  };
  expect(edit([only]).space.pairs).toEqual([]);
  expect(edit([{ type: "removeDimension", dimension: 0 }]).space).toMatchObject({
    pairs: [],
    combinations: "2",
  });
});

test("a dimension that is removed takes its column along, also from a table that a remark interrupts", () => {
  const stages = { gather, extract: extract.replace("| C3", "\nAdded later.\n\n| C3"), challenge };
  const { written, space } = edit([{ type: "removeDimension", dimension: 0 }], stages);
  expect(written.extract).toContain(
    "| Config | D2: Expiry |\n|---|---|\n| C1 | Timer |\n| C2 | On write |\n",
  );
  expect(written.extract).toContain("| C3 | **Every 5 min** |");
  expect(written.challenge).toContain("| C1 | Timer | Simple |");
  expect(space.configurations.map(({ cells }) => cells.length)).toEqual([1, 1, 1]);

  const alternatives = ["Memory (per process)", "Redis"].map((name, was) => ({ name, was }));
  const renamed = edit(
    [{ type: "editDimension", dimension: 0, name: "Place of storage", alternatives }],
    stages,
  );
  expect(renamed.written.extract).toBe(stages.extract.replace("D1: Store", "D1: Place of storage"));
});

test("a table that is written sideways is read, and an edit to it is refused", () => {
  const sideways = "## Configuration Space\n| Dimension | C1 | C2 |\n|-|-|-|\n| Store | Memory | Redis |\n";
  const stages = { gather, extract: sideways };
  expect(edit([], stages).outcomes).toEqual({ C1: "open", C2: "open" });
  expect(() => edit([{ type: "removeDimension", dimension: 0 }], stages)).toThrow("in the document itself");
});

test.each([
  [
    {
      gather:
        "## Dimensions\n<table><tr><th>Dimension</th><th>Options</th></tr><tr><td>Store</td><td>memory / disk</td></tr></table>",
    },
    { type: "addDimension", name: "Size", alternatives: ["S", "L"] },
  ],
  [
    { gather: "## Dimensions\n| Dimension | Option |\n|-|-|\n| Size | S |\n| Store | Memory |\n| | Disk |" },
    { type: "removeDimension", dimension: 1 },
  ],
  [
    { gather, extract: "## Configuration Space\n| Dimension | C1 |\n|-|-|\n| Store | RAM |" },
    { type: "mapCells", column: "Store", written: "RAM", to: pick(0, 0) },
  ],
])("refuses an edit that %j would not read back", (stages, change) => {
  expect(() => edit([change], stages)).toThrow("in the document itself");
});

test("the first survivor does not eliminate those that were not judged", () => {
  const first = { type: "setOutcome", configuration: "C2", outcome: "survived", reason: "" };
  expect(edit([first], { gather, extract }).outcomes).toEqual({
    C1: "open",
    C2: "survived",
    C3: "open",
  });
});

test("an elimination outranks a later mention as a survivor", () => {
  const stages = { gather, extract, challenge: `${challenge}\n**Unexpected survivors:**\n\n- C1: cheap\n` };
  const { space } = edit(
    [{ type: "setOutcome", configuration: "C1", outcome: "eliminated", reason: "Too small" }],
    stages,
  );
  expect(space.configurations[0]).toMatchObject({ outcome: "eliminated", reason: "Too small" });
});

test("a space can be built from nothing, in files with Windows line ends", () => {
  const { space, written } = edit(
    [
      { type: "addDimension", name: "Store", alternatives: ["Memory", "Redis", "Disk"] },
      { type: "addDimension", name: "Expiry", alternatives: ["Timer", "On write"] },
      { type: "addConfiguration", alternatives: [0, 1] },
      { type: "addPair", a: pick(0, 0), b: pick(1, 1), reason: "Stale" },
    ],
    { gather: "# Gather\r\n\r\nNothing yet.\r\n" },
  );
  expect(space).toMatchObject({ consistent: "5", configurations: [{ id: "C1", outcome: "eliminated" }] });
  expect(written.gather).not.toMatch(/[^\r]\n/);
});

test("without a Dimensions table, the columns are the dimensions and are written down on the first edit", () => {
  expect(edit([], { extract }).space).toMatchObject({ inferred: true, combinations: "6" });
  const { space } = edit([{ type: "addDimension", name: "Size", alternatives: ["Small", "Large"] }], {
    extract,
  });
  expect(space).toMatchObject({ inferred: false, combinations: "12" });
});

test.each([
  [{ type: "addPair", a: pick(1, 1), b: pick(0, 0), reason: "" }, "listed already"],
  [{ type: "addPair", a: pick(0, 0), b: pick(0, 1), reason: "" }, "two dimensions"],
  [{ type: "addDimension", name: "store", alternatives: ["A"] }, 'Two dimensions are named "store"'],
  [{ type: "removeDimension", dimension: 7 }, "no dimension at position 7"],
])("refuses %j", (bad, message) => expect(() => edit([bad])).toThrow(message));

test("a pair's list of alternatives follows a rename, and loses only the one that is removed", () => {
  const stages = {
    gather,
    extract,
    challenge: challenge.replace("| On write | Other", "| Timer / On write | Other"),
  };
  const changed = (...alternatives) =>
    edit([{ type: "editDimension", dimension: 1, name: "Expiry", alternatives }], stages).space.pairs;
  expect(changed({ name: "Clock", was: 0 }, { name: "On write", was: 1 })).toMatchObject([
    { b: { several: [0, 1] } },
  ]);
  expect(changed({ name: "On write", was: 1 })).toMatchObject([{ b: { alternative: 0 } }]);
});
