import fc from "fast-check";
import { applyEdits } from "@/lib/swarms/edits";
import { readSwarm } from "@/lib/swarms/parse-swarm";
import { flowErrors } from "@/lib/swarms/problems/flow-rules";
import type { Swarm } from "@/lib/swarms/schema";
import { resolveStages } from "@/lib/swarms/stages";
import { smallSwarm } from "./small-swarm";

/** Swarms of the stages s0, s1, …, each of which reads all before it by default, or names some of those. */
export const swarmGraphs = fc
  .array(fc.option(fc.nat(63), { freq: 3 }), { minLength: 3, maxLength: 6 })
  .map((masks) => {
    const stages = masks.map((_, index) => `s${index}`);
    const each = masks.map((mask, index) => [
      `s${index}`,
      mask === null ? {} : { inputs: stages.slice(0, index).filter((_, bit) => mask & (1 << bit)) },
    ]);
    return readSwarm(smallSwarm({ stages, each: Object.fromEntries(each) }));
  });

/** Every link as "reader<input", sorted. */
export const linksIn = (swarm: Swarm) =>
  resolveStages(swarm)
    .flatMap(({ id, inputs }) => inputs.map((input) => `${id}<${input}`))
    .sort();

/** Those swarms with sound fan-outs, conditions and loops: each one drawn is kept unless it would be an error. */
export const swarmShapes = fc
  .tuple(
    swarmGraphs,
    fc.array(fc.tuple(fc.constantFrom("each", "if", "repeat"), fc.nat(5), fc.nat(5)), {
      minLength: 2,
      maxLength: 6,
    }),
  )
  .map(([plain, draws]) =>
    draws.reduce((swarm, [shape, a, b]) => {
      const places = [a, b].map((number) => number % swarm.stages.length);
      const [early, late] = [Math.min(...places), Math.max(...places)];
      const set = (index: number, field: string, value: unknown) => ({
        path: ["stages", index, field],
        value,
      });
      const stage = `s${early}`;
      const edits = {
        each: [set(early, "sections", ["Leads"]), set(late, "each", { stage, section: "Leads" })],
        if: [
          set(early, "outcomes", ["YES", "NO"]),
          set(late, "if", { stage, outcome: a > b ? "YES" : "NO" }),
        ],
        repeat: [
          set(late, "outcomes", ["YES", "NO"]),
          set(late, "repeat", { from: stage, while: "NO", max: 3 }),
        ],
      };
      const shaped = applyEdits(swarm, edits[shape]);
      return flowErrors(shaped).length ? swarm : shaped;
    }, plain),
  );
