import fc from "fast-check";
import { readSwarm } from "@/lib/swarms/parse-swarm";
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
