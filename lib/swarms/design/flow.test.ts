import fc from "fast-check";
import { expect, test } from "vitest";
import { smallSwarm } from "@/lib/testing/small-swarm";
import { swarmShapes } from "@/lib/testing/swarm-graphs";
import { applyEdits } from "../edits";
import { loopsOf } from "../loops";
import { readSwarm } from "../parse-swarm";
import { PRESETS } from "../presets";
import { generalProblems } from "../problems/check-swarm";
import { flowErrors } from "../problems/flow-rules";
import type { Swarm } from "../schema";
import { resolveStages } from "../stages";
import { stringifySwarm } from "../stringify-swarm";
import { describeRewiring } from "./describe-rewiring";
import { setOutcomes, setRepeat, setSections, suggestedRepeat } from "./flow";
import { mergeSwarms } from "./merge/merge-swarms";
import { addStage, duplicateStage, freeStageId, moveStage, removeStage, renameStage } from "./reshape";
import { rewriteYaml } from "./rewrite-yaml";

const shaped = readSwarm(
  smallSwarm({
    kind: "document",
    stages: ["plan", "probe", "draft", "edit", "judge", "polish", "print"],
    each: {
      plan: { sections: ["Scope", "Leads"] },
      probe: { each: { stage: "plan", section: "leads" } },
      judge: { outcomes: ["YES", "AGAIN", "NO"], repeat: { from: "draft", while: "AGAIN" } },
      polish: { if: { stage: "judge", outcome: "YES" } },
      print: { inputs: ["polish"] },
    },
  }),
);
const stageOf = (swarm: Swarm, id: string) => swarm.stages.find((stage) => stage.id === id)!;
const setting = (id: string, field: string, value: unknown, swarm = shaped) =>
  applyEdits(swarm, [{ path: ["stages", swarm.stages.indexOf(stageOf(swarm, id)), field], value }]);

test.each([
  ["plan", ["Probe now has one agent, and no items."]],
  ["draft", ["Judge now repeats Edit and Judge."]],
  ["judge", ["Polish no longer has a condition.", "The loop is gone that repeated Draft and Edit."]],
  ["polish", [expect.stringMatching(/^Print now reads .*, and now runs only if Judge ends with YES\.$/)]],
])("removing %s says what went with it", (id, told) =>
  expect(describeRewiring(shaped, removeStage(shaped, id))).toEqual(told),
);

test("a stage stops before the one that gives it its items or its condition", () => {
  expect(moveStage(shaped, "probe", 0)).toBe(shaped);
  expect(moveStage(shaped, "judge", 6)).toBe(shaped);
  expect(
    moveStage(shaped, "judge", 0)
      .stages.map(({ id }) => id)
      .slice(2, 5),
  ).toEqual(["draft", "judge", "edit"]);
});

test("loops and conditions follow a renamed outcome, and go with a removed one", () => {
  const renamed = setOutcomes(shaped, "judge", ["FINE", "REDO", "NO"]);
  expect(describeRewiring(shaped, renamed)).toEqual([
    "Judge now sends work back on REDO.",
    "Polish now runs only if Judge ends with FINE.",
  ]);
  expect(describeRewiring(shaped, setOutcomes(shaped, "judge", ["NO", "AGAIN", "YES"]))).toEqual([]);
  expect(describeRewiring(shaped, setOutcomes(shaped, "judge", ["YES", "NO"]))).toEqual([
    "Judge no longer sends work back.",
  ]);
  expect(stageOf(setOutcomes(shaped, "judge", []), "polish").if).toBeUndefined();
});

test("items follow a renamed section, and outlast a removed one", () => {
  const eachAfter = (sections: string[]) => stageOf(setSections(shaped, "plan", sections), "probe").each;
  expect(eachAfter(["Scope", "Vendors"])).toEqual({ stage: "plan", section: "Vendors" });
  expect(eachAfter(["Scope"])).toEqual({ stage: "plan", section: "leads" });
});

test("a loop gives a stage the outcomes that it lacks, and is one line of the file", () => {
  const source = stringifySwarm(readSwarm(smallSwarm()));
  const plain = readSwarm(source);
  const looped = rewriteYaml(
    source,
    setRepeat(plain, "doubt", suggestedRepeat(stageOf(plain, "doubt"), "look")),
  );
  expect(looped.split("\n").filter((line) => !source.includes(line))).toEqual([
    "    outcomes: [APPROVE, REVISE]",
    "    repeat: {from: look, while: REVISE, max: 3}",
  ]);
});

test("no stage of the library brings along a name from its own swarm", () => {
  for (const model of [...PRESETS, shaped].flatMap(({ stages }) => stages))
    expect(flowErrors(addStage(readSwarm(smallSwarm()), { ...model, id: "new" }, "look"))).toEqual([]);
});

const steps = fc.array(
  fc.tuple(
    fc.constantFrom("add", "copy", "move", "rename", "remove", "outcome", "section"),
    fc.nat(20),
    fc.nat(20),
  ),
  { maxLength: 4 },
);

function reshape(swarm: Swarm, [action, a, b]: [string, number, number], word = "new"): Swarm {
  const { length } = swarm.stages;
  const { id, outcomes, sections } = swarm.stages[a % length]!;
  const free = freeStageId(swarm, word);
  return {
    add: () => addStage(swarm, { ...shaped.stages[b % 7]!, id: free }, id),
    copy: () => duplicateStage(swarm, id, free),
    move: () => moveStage(swarm, id, b % length),
    rename: () => renameStage(swarm, id, free),
    remove: () => (length > 1 ? removeStage(swarm, id) : swarm),
    outcome: () =>
      outcomes ? setOutcomes(swarm, id, outcomes.with(b % 2, `${word.toUpperCase()} ${b % 2}`)) : swarm,
    section: () => (sections ? setSections(swarm, id, sections.with(0, `${word} ${b}`)) : swarm),
  }[action]!();
}

const errorsOf = (swarm: Swarm) => generalProblems(swarm).filter(({ severity }) => severity === "error");
const flowOf = (swarm: Swarm, id: string) => {
  const { each, if: condition } = stageOf(swarm, id);
  const loop = loopsOf(resolveStages(swarm)).find(({ to }) => to === id);
  return JSON.stringify([each, condition, loop?.while, loop?.stages.toSorted()]);
};

test("no reshaping breaks a fan-out, a branch or a loop, or changes one in silence", () => {
  fc.assert(
    fc.property(swarmShapes, steps, (start, all) => {
      const end = all.reduce((before, step) => {
        const after = reshape(before, step);
        expect(errorsOf(after)).toEqual([]);
        if (step[0] === "rename") return after;
        const told = describeRewiring(before, after).map((sentence) => sentence.toLowerCase());
        for (const { id } of before.stages.filter((stage) => stageOf(after, stage.id)))
          if (flowOf(before, id) !== flowOf(after, id))
            expect(told).toContainEqual(expect.stringMatching(`^${id.replace("-", " ")} no`));
        return after;
      }, start);
      expect(readSwarm(rewriteYaml(stringifySwarm(start), end))).toEqual(end);
    }),
    { seed: 16, numRuns: 60 },
  );
});

function merge(mine: Swarm, theirs: Swarm, choices = {}, start = shaped) {
  const base = stringifySwarm(start);
  const merged = mergeSwarms(
    { base, mine: rewriteYaml(base, mine), theirs: rewriteYaml(base, theirs) },
    choices,
  )!;
  return { ...merged, swarm: readSwarm(merged.source) };
}

test("my new condition and list follow the stage, the outcome and the section that they renamed", () => {
  const listing = setting("edit", "each", { stage: "plan", section: "Scope" });
  const mine = setting("print", "if", { stage: "judge", outcome: "NO" }, listing);
  const reworded = setSections(setOutcomes(shaped, "judge", ["YES", "AGAIN", "NEVER"]), "plan", [
    "Aims",
    "Leads",
  ]);
  const theirs = renameStage(renameStage(reworded, "judge", "referee"), "plan", "frame");
  for (const { swarm, clashes, notes } of [merge(mine, theirs), merge(theirs, mine)]) {
    expect([clashes, notes]).toEqual([[], []]);
    expect(stageOf(swarm, "print").if).toEqual({ stage: "referee", outcome: "NEVER" });
    expect(stageOf(swarm, "edit").each).toEqual({ stage: "frame", section: "Aims" });
  }
});

test("a loop merges field by field, but clashes whole with its removal, as two kinds of items do", () => {
  const { repeat } = stageOf(shaped, "judge");
  const longer = setRepeat(shaped, "judge", { ...repeat!, max: 5 });
  const shorter = setRepeat(shaped, "judge", { ...repeat!, from: "edit" });
  expect(stageOf(merge(longer, shorter).swarm, "judge").repeat).toEqual({
    from: "edit",
    while: "AGAIN",
    max: 5,
  });
  expect(merge(longer, setRepeat(shaped, "judge")).clashes).toEqual([
    { field: "stages › judge › repeat", mine: { ...repeat, max: 5 }, theirs: undefined },
  ]);
  const other = { stage: "plan", section: "Scope" };
  expect(merge(setting("probe", "each", "items"), setting("probe", "each", other)).clashes).toEqual([
    { field: "stages › probe › each", mine: "items", theirs: other },
  ]);
});

test("a stage that I newly name and they removed is a clash, and keeping it keeps what hung on it", () => {
  const sides = [
    setting("edit", "each", { stage: "plan", section: "Scope" }),
    removeStage(shaped, "plan"),
  ] as const;
  const kept = merge(...sides);
  expect(kept.clashes).toMatchObject([{ field: "stages › plan" }]);
  expect(kept.swarm.stages.map(({ each }) => each)).toEqual(sides[0].stages.map(({ each }) => each));
  expect(merge(...sides, { "stages › plan": "theirs" }).notes).toEqual([
    expect.stringContaining("Edit takes its items from plan, but no stage before it has that id"),
  ]);
});

test("when a removed stage is kept after all, the remover's own changes to items and loops stay", () => {
  const without = removeStage(removeStage(shaped, "plan"), "draft");
  const mine = applyEdits(without, [
    { path: ["stages", 0, "each"], value: "items" },
    { path: ["stages", 2, "repeat", "max"], value: 5 },
  ]);
  const theirs = applyEdits(
    shaped,
    [0, 2].map((index) => ({ path: ["stages", index, "gate"], value: "checked" })),
  );
  const { swarm } = merge(mine, theirs, { "stages › plan": "theirs", "stages › draft": "theirs" });
  expect(stageOf(swarm, "probe").each).toBe("items");
  expect(stageOf(swarm, "judge").repeat).toEqual({ from: "draft", while: "AGAIN", max: 5 });
});

test("a merge of two reshapings can run, or says what is wrong", () => {
  fc.assert(
    fc.property(swarmShapes, steps, steps, (start, mySteps, theirSteps) => {
      const mine = mySteps.reduce((swarm, step) => reshape(swarm, step, "my"), start);
      const theirs = theirSteps.reduce((swarm, step) => reshape(swarm, step, "their"), start);
      const { swarm, notes } = merge(mine, theirs, {}, start);
      for (const { message } of errorsOf(swarm)) expect(notes.join()).toContain(message);
      expect(merge(mine, { ...start, depth: "deep" }, {}, start).swarm).toEqual({ ...mine, depth: "deep" });
    }),
    { seed: 16, numRuns: 20 },
  );
});
