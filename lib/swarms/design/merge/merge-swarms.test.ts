import fc from "fast-check";
import { expect, test } from "vitest";
import { smallSwarm } from "@/lib/testing/small-swarm";
import { linksIn, swarmGraphs } from "@/lib/testing/swarm-graphs";
import { applyEdits, type FieldPath } from "../../edits";
import { generalProblems } from "../../problems/check-swarm";
import { readSwarm } from "../../parse-swarm";
import { research } from "../../presets/research";
import type { Swarm } from "../../schema";
import { stringifySwarm } from "../../stringify-swarm";
import { addStage, freeStageId, inputsOf, moveStage, removeStage, renameStage, setInput } from "../reshape";
import { rewriteYaml } from "../rewrite-yaml";
import type { Choice } from "./clashes";
import { mergeSwarms } from "./merge-swarms";

const BASE = stringifySwarm(research);
const ids = ({ stages }: Swarm) => stages.map(({ id }) => id);
const setting = (path: FieldPath, value: unknown, swarm = research) => applyEdits(swarm, [{ path, value }]);
const instructing = (index: number, value: string) => setting(["stages", index, "instructions"], value);
const stageCalled = (id: string, text = id) => ({
  ...research.stages[1]!,
  id,
  mindset: { name: text, text: `Think of ${text}.` },
  instructions: `Do ${text}.`,
});

function merge(mine: Swarm | string, theirs: Swarm | string, choices?: Record<string, Choice>, base = BASE) {
  const textOf = (side: Swarm | string) => (typeof side === "string" ? side : rewriteYaml(base, side));
  const merged = mergeSwarms({ base, mine: textOf(mine), theirs: textOf(theirs) }, choices)!;
  return { ...merged, swarm: readSwarm(merged.source) };
}

test("changes to different fields are all kept", () => {
  const { swarm, clashes } = merge(instructing(1, "Mine"), { ...instructing(2, "Theirs"), depth: "deep" });
  expect(clashes).toEqual([]);
  expect(swarm).toMatchObject({
    depth: "deep",
    stages: [{}, { instructions: "Mine" }, { instructions: "Theirs" }, {}, {}],
  });
});

test("a field that both changed is a clash, which goes either way", () => {
  const [mine, theirs] = [instructing(1, "Mine"), instructing(1, "Theirs")];
  const field = "stages › gather › instructions";
  expect(merge(mine, theirs)).toMatchObject({
    swarm: mine,
    clashes: [{ field, mine: "Mine", theirs: "Theirs" }],
  });
  expect(merge(mine, theirs, { [field]: "theirs" }).swarm).toEqual(theirs);
});

test("different paragraphs of one text are both kept", () => {
  const base = stringifySwarm(instructing(1, "One.\n\nTwo."));
  const { swarm } = merge(instructing(1, "First.\n\nTwo."), instructing(1, "One.\n\nSecond."), {}, base);
  expect(swarm.stages[1]?.instructions).toBe("First.\n\nSecond.");
});

test("a stage that I changed or commented on and they removed is a clash", () => {
  const theirs = removeStage(research, "challenge");
  const { swarm, clashes } = merge(instructing(3, "Mine"), theirs);
  expect(clashes).toMatchObject([{ field: "stages › challenge", theirs: undefined }]);
  expect(swarm.stages[3]?.instructions).toBe("Mine");
  expect(ids(merge(instructing(3, "Mine"), theirs, { "stages › challenge": "theirs" }).swarm)).toEqual(
    ids(theirs),
  );
  expect(merge(BASE.replace("id: challenge", "$& # Keep"), theirs).source).toContain("id: challenge # Keep");
});

test("my order and their new stage go together", () => {
  const theirs = addStage(research, stageCalled("probe"), "briefing");
  const { swarm } = merge(moveStage(research, "challenge", 2), theirs);
  expect(ids(swarm)).toEqual(["briefing", "probe", "gather", "challenge", "extract", "synthesis"]);
});

test("both sides' moves are kept, and moves that exclude each other clash", () => {
  const mine = moveStage(research, "gather", 0);
  const both = merge(mine, moveStage(research, "challenge", 2));
  expect([ids(both.swarm), both.clashes]).toEqual([
    ["gather", "briefing", "challenge", "extract", "synthesis"],
    [],
  ]);

  const theirs = moveStage(research, "gather", 2);
  expect(merge(mine, theirs).clashes).toEqual([
    { field: "stages › order", mine: ids(mine), theirs: ids(theirs) },
  ]);
  expect(ids(merge(mine, theirs, { "stages › order": "theirs" }).swarm)).toEqual(ids(theirs));
});

test("a rename against an edit gives one stage, and links follow the new name", () => {
  const edited = setInput(instructing(1, "Look twice."), "challenge", "briefing", false);
  const renamed = renameStage(research, "gather", "collect");
  for (const { swarm, clashes } of [merge(renamed, edited), merge(edited, renamed)]) {
    expect(clashes).toEqual([]);
    expect(ids(swarm)).toEqual(ids(renamed));
    expect(swarm.stages[1]?.instructions).toBe("Look twice.");
    expect(inputsOf(swarm, "challenge")).toEqual(["collect", "extract"]);
  }
  expect(merge(renamed, renameStage(research, "gather", "seek")).clashes).toEqual([
    { field: "stages › gather › id", mine: "collect", theirs: "seek" },
  ]);
});

test("two additions to one list are both kept, also where the list was the default", () => {
  const base = smallSwarm();
  const adding = (file: string, tool: string) =>
    smallSwarm({
      context: ["AGENTS.md", file],
      each: { look: { tools: ["search", tool], sections: [file] } },
    });
  const { swarm, clashes } = merge(adding("a.md", "shell"), adding("b.md", "spawn"), {}, base);
  expect(swarm.context).toEqual(["AGENTS.md", "b.md", "a.md"]);
  expect(swarm.stages[0]).toMatchObject({ tools: ["search", "spawn", "shell"], sections: ["b.md", "a.md"] });
  expect(clashes).toEqual([]);
});

test("an entry that both reworded is a clash, of which both can be kept", () => {
  const listing = (entry: string) => setting(["stages", 1, "checklist"], ["First", entry]);
  const field = "stages › gather › checklist › “Old”";
  const kept = (choice: Choice) =>
    merge(listing("Mine"), listing("Theirs"), { [field]: choice }, stringifySwarm(listing("Old"))).swarm
      .stages[1]?.checklist;
  expect([kept("mine"), kept("theirs"), kept("both")]).toEqual([
    ["First", "Mine"],
    ["First", "Theirs"],
    ["First", "Theirs", "Mine"],
  ]);
});

test("two new stages of one name are both kept, unless they are the same", () => {
  const adding = (text: string) => addStage(research, stageCalled("probe", text), "gather");
  const { swarm, notes } = merge(adding("mine"), adding("theirs"));
  expect(swarm.stages.slice(2, 4)).toMatchObject([
    { id: "probe", instructions: "Do theirs." },
    { id: "probe-2", instructions: "Do mine." },
  ]);
  expect(notes).toEqual([expect.stringContaining("yours is now Probe 2")]);
  expect(merge(adding("same"), adding("same")).swarm).toEqual(adding("same"));
});

test("links that make a cycle only together are a clash", () => {
  const base = smallSwarm({ each: { doubt: { inputs: [] } } });
  const linking = (id: string, input: string) => setInput(readSwarm(base), id, input, true);
  const sides = [linking("look", "doubt"), linking("doubt", "look")] as const;
  const { clashes, swarm } = merge(...sides, {}, base);
  expect(clashes).toMatchObject([{ mine: ["look reads doubt"], theirs: ["doubt reads look"] }]);
  expect(linksIn(swarm)).toEqual(linksIn(sides[0]));
  expect(linksIn(merge(...sides, { [clashes[0]!.field]: "theirs" }, base).swarm)).toEqual(linksIn(sides[1]));
});

test("both sides' comments stay at their lines, and a deleted one stays deleted", () => {
  const base = BASE.replace("kind: research", "$& # Outdated");
  const mine = `# Mine\n\n${BASE}`
    .replace("  - id: briefing", "  # Plans first\n$&")
    .replace("id: gather", "id: collect");
  const theirs = `${base.replace("id: gather", "$& # Cheap").replace("name: Critic", "$& # Harsh")}\n# The end\n`;
  const { source, clashes } = merge(mine, theirs, {}, base);
  expect(clashes).toEqual([]);
  expect(source).toBe(
    `${mine.replace("id: collect", "$& # Cheap").replace("name: Critic", "$& # Harsh")}\n# The end\n`,
  );
});

test("a text that cannot be read is not merged", () => {
  expect(mergeSwarms({ base: BASE, mine: "stages: [", theirs: BASE })).toBeUndefined();
});

const ACTIONS = ["add", "move", "rename", "remove", "cut", "instruct", "list", "comment"] as const;
const edits = (actions: readonly string[]) =>
  fc.array(fc.tuple(fc.constantFrom(...actions), fc.nat(20), fc.nat(20)), { maxLength: 4 });

/** Makes the edits as the designer would. Whatever is typed holds a word that nothing else has. */
function edit(base: string, steps: [string, number, number][], side: string): string {
  return steps.reduce((source, [action, a, b], step) => {
    const swarm = readSwarm(source);
    const { length } = swarm.stages;
    const [one, other] = [swarm.stages[a % length]!, swarm.stages[b % length]!];
    const word = `${side}${step}x`;
    if (action === "comment") return source.replace(`  - id: ${one.id}\n`, `  # ${word}\n$&`);
    const changed = {
      add: () => addStage(swarm, stageCalled(freeStageId(swarm, "new"), word), one.id),
      move: () => moveStage(swarm, one.id, b % length),
      rename: () => renameStage(swarm, one.id, word),
      remove: () => (length > 1 ? removeStage(swarm, one.id) : swarm),
      cut: () => setInput(swarm, one.id, other.id, false),
      instruct: () => setting(["stages", a % length, "instructions"], `Do ${word}.`, swarm),
      list: () => setting(["stages", a % length, "checklist"], [...(one.checklist ?? []), word], swarm),
    }[action]!();
    return rewriteYaml(source, changed);
  }, base);
}

const wordsIn = (text: string) => [...new Set(text.match(/(my|their)\dx/g))];
const RUNS = { seed: 12, numRuns: 30 };

test("whatever either side typed is in the merge or in a clash, and the merge can run", () => {
  fc.assert(
    fc.property(
      swarmGraphs,
      edits(ACTIONS),
      edits(ACTIONS),
      fc.boolean(),
      (start, mySteps, theirSteps, yields) => {
        const base = stringifySwarm(start);
        const [mine, theirs] = [edit(base, mySteps, "my"), edit(base, theirSteps, "their")];
        const { clashes, source } = merge(mine, theirs, {}, base);
        expect(wordsIn(source + JSON.stringify(clashes))).toEqual(expect.arrayContaining(wordsIn(mine)));
        const choices = Object.fromEntries(
          clashes.map(({ field }) => [field, yields ? "theirs" : "mine"] as const),
        );
        const chosen = merge(mine, theirs, choices, base);
        if (yields || !clashes.length)
          expect(wordsIn(chosen.source)).toEqual(expect.arrayContaining(wordsIn(theirs)));
        expect(generalProblems(chosen.swarm).filter(({ severity }) => severity === "error")).toEqual([]);
      },
    ),
    RUNS,
  );
});

test("against a change elsewhere, one side's stages, order, links and comments arrive whole", () => {
  fc.assert(
    fc.property(swarmGraphs, edits(ACTIONS), fc.boolean(), (start, steps, isMine) => {
      const base = stringifySwarm(start);
      const [edited, deepened] = [edit(base, steps, "my"), `${base}depth: deep\n`];
      const { swarm, source, clashes } = isMine
        ? merge(edited, deepened, {}, base)
        : merge(deepened, edited, {}, base);
      expect(clashes).toEqual([]);
      expect(swarm).toEqual({ ...readSwarm(edited), depth: "deep" });
      expect(source.match(/# \w+\s+- id: .*/g)).toEqual(edited.match(/# \w+\s+- id: .*/g));
    }),
    RUNS,
  );
});

test("renames and moves never clash with edits, nor change the number of stages", () => {
  fc.assert(
    fc.property(
      swarmGraphs,
      edits(["rename", "move"]),
      edits(["instruct", "list", "comment"]),
      (start, a, b) => {
        const base = stringifySwarm(start);
        const mine = edit(base, a, "my");
        const { swarm, clashes } = merge(mine, edit(base, b, "their"), {}, base);
        expect([clashes, ids(swarm), linksIn(swarm)]).toEqual([
          [],
          ids(readSwarm(mine)),
          linksIn(readSwarm(mine)),
        ]);
      },
    ),
    RUNS,
  );
});

test("a comment that both added to keeps its repeated lines", () => {
  const stages = "stages:\n  - id: a\n    mindset: { name: A, text: B }\n    instructions: C\n";
  const withComment = (...lines: string[]) =>
    `version: 1\n${["---", ...lines, "---"].map((line) => `# ${line}\n`).join("")}name: audit\n${stages}`;
  const sides = {
    base: withComment("Old"),
    mine: withComment("Mine", "Old"),
    theirs: withComment("Old", "Theirs"),
  };
  expect(mergeSwarms(sides)?.source).toContain("# ---\n# Mine\n# Old\n# Theirs\n# ---\n");
});
