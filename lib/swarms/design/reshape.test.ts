import fc from "fast-check";
import { expect, test } from "vitest";
import { smallSwarm } from "@/lib/testing/small-swarm";
import { linksIn, swarmGraphs } from "@/lib/testing/swarm-graphs";
import { generalProblems } from "../problems/check-swarm";
import { readSwarm } from "../parse-swarm";
import { research } from "../presets/research";
import type { Stage, Swarm } from "../schema";
import { resolveStages, upstreamOf } from "../stages";
import { stringifySwarm } from "../stringify-swarm";
import { blankSwarm } from "./blank-swarm";
import { describeRewiring } from "./describe-rewiring";
import {
  addStage,
  duplicateStage,
  reorderStages,
  freeStageId,
  inputsOf,
  moveStage,
  removeStage,
  renameStage,
  setInput,
} from "./reshape";
import { rewriteYaml } from "./rewrite-yaml";

const model = research.stages[3] as Stage;
const files = (swarm: Swarm) => resolveStages(swarm).map(({ writes }) => writes);
const chain = setInput(setInput(research, "challenge", "briefing", false), "challenge", "gather", false);

test("a new stage goes before the one that writes the result, and the files are numbered anew", () => {
  expect(files(addStage(blankSwarm("new", "research"), model, "conclude"))).toEqual([
    "1_challenge.md",
    "RES.md",
  ]);
  expect(files(addStage(research, { ...model, id: "probe" }, "gather"))).toEqual([
    "1_briefing.md",
    "2_gather.md",
    "3_probe.md",
    "4_extract.md",
    "5_challenge.md",
    "RES.md",
  ]);
});

test("whoever read a removed stage reads its inputs", () => {
  expect(inputsOf(chain, "challenge")).toEqual(["extract"]);
  expect(inputsOf(removeStage(chain, "extract"), "challenge")).toEqual(["briefing", "gather"]);
});

test("a renamed stage keeps its readers, and its file follows", () => {
  const renamed = renameStage(chain, "extract", "sort");
  expect(inputsOf(renamed, "challenge")).toEqual(["sort"]);
  expect(files(renamed)[2]).toBe("3_sort.md");
});

test("connecting what was disconnected gives the same swarm", () => {
  expect(setInput(setInput(research, "extract", "gather", false), "extract", "gather", true)).toEqual(
    research,
  );
});

test("adding, moving, renaming and removing never break a swarm, nor its file's comments", () => {
  const step = fc.tuple(fc.constantFrom("add", "move", "rename", "remove", "cut"), fc.nat(), fc.nat());
  const source = `# Ours\n${stringifySwarm(chain)}`;
  fc.assert(
    fc.property(fc.array(step, { maxLength: 12 }), (steps) => {
      const swarm = steps.reduce((current, [action, a, b]) => {
        const { length } = current.stages;
        const [one = "", other = ""] = [a, b].map((number) => current.stages[number % length]?.id);
        if (action === "add") return addStage(current, { ...model, id: freeStageId(current, "new") }, one);
        if (action === "move") return moveStage(current, one, b % length);
        if (action === "rename") return renameStage(current, one, freeStageId(current, "name"));
        if (action === "cut") return setInput(current, one, other, false);
        return length > 1 ? removeStage(current, one) : current;
      }, chain);
      expect(generalProblems(swarm).filter(({ severity }) => severity === "error")).toEqual([]);
      const text = rewriteYaml(source, swarm);
      expect(readSwarm(text)).toEqual(swarm);
      expect(text).toContain("# Ours");
    }),
    { seed: 1, numRuns: 30 },
  );
});

const forked = readSwarm(
  smallSwarm({ stages: ["plan", "left", "right", "conclude"], each: { right: { inputs: ["plan"] } } }),
);

test("parallel stages stay parallel when one is moved past the other", () => {
  for (const moved of [moveStage(forked, "right", 1), moveStage(forked, "left", 2)]) {
    expect(moved.stages.map(({ id }) => id)).toEqual(["plan", "right", "left", "conclude"]);
    expect(linksIn(moved)).toEqual(linksIn(forked));
  }
});

test("a stage that overtakes its input changes places with it, and that is told", () => {
  expect(describeRewiring(research, moveStage(research, "challenge", 2))).toEqual([
    "Challenge no longer reads Extract.",
    "Extract now reads Challenge.",
  ]);
});

test("a new stage stays on its branch, and a copy runs beside its original", () => {
  expect(inputsOf(addStage(forked, model, "right"), "challenge")).toEqual(["plan", "right"]);
  const copied = duplicateStage(forked, "left", "copy");
  expect(inputsOf(copied, "copy")).toEqual(["plan"]);
  expect(inputsOf(copied, "conclude")).toContain("copy");
});

const RUNS = { seed: 12, numRuns: 200 };
const picks = fc
  .tuple(swarmGraphs, fc.nat())
  .map(([swarm, number]) => ({ swarm, id: `s${number % swarm.stages.length}` }));
const without = (links: string[], id: string) => links.filter((link) => !link.split("<").includes(id));

test("a move changes only the inputs of two stages that were linked", () => {
  fc.assert(
    fc.property(swarmGraphs, fc.nat(), (swarm, number) => {
      const index = number % (swarm.stages.length - 1);
      const [first, second] = [`s${index}`, `s${index + 1}`];
      const moved = moveStage(swarm, second, index);
      const isFree = (link: string) =>
        inputsOf(swarm, second).includes(first) && (link.startsWith(second) || link === `${first}<${second}`);
      expect(linksIn(moved).filter((link) => !isFree(link))).toEqual(
        linksIn(swarm).filter((link) => !isFree(link)),
      );
      expect(describeRewiring(swarm, moved).length > 0).toBe(inputsOf(swarm, second).includes(first));
    }),
    RUNS,
  );
});

test("adding, copying, renaming and listing in another order change no other link", () => {
  fc.assert(
    fc.property(picks, ({ swarm, id }) => {
      const links = linksIn(swarm);
      for (const grown of [addStage(swarm, { ...model, id: "new" }, id), duplicateStage(swarm, id, "new")])
        expect(without(linksIn(grown), "new")).toEqual(links);
      expect(linksIn(renameStage(swarm, id, "new"))).toEqual(
        links.map((link) => link.replace(id, "new")).sort(),
      );
      expect(linksIn(reorderStages(swarm, swarm.stages.map((stage) => stage.id).reverse()))).toEqual(links);
    }),
    RUNS,
  );
});

test("after a removal each stage waits for the same others, and only its readers get new inputs", () => {
  fc.assert(
    fc.property(picks, ({ swarm, id }) => {
      const rest = removeStage(swarm, id);
      for (const stage of rest.stages) {
        const waits = (of: Swarm) =>
          [...upstreamOf(resolveStages(of), stage.id)].filter((other) => other !== id).sort();
        expect(waits(rest)).toEqual(waits(swarm));
        if (!inputsOf(swarm, stage.id).includes(id))
          expect(inputsOf(rest, stage.id)).toEqual(inputsOf(swarm, stage.id));
      }
    }),
    RUNS,
  );
});
