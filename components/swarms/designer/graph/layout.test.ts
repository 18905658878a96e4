import fc from "fast-check";
import { expect, test } from "vitest";
import { readSwarm } from "@/lib/swarms/parse-swarm";
import { resolveStages } from "@/lib/swarms/stages";
import { smallSwarm } from "@/lib/testing/small-swarm";
import { swarmShapes } from "@/lib/testing/swarm-graphs";
import { layOut, linksOf, turnAt } from "./layout";

const longest = readSwarm(smallSwarm({ stages: Array.from({ length: 24 }, (_, index) => `s${index}`) }));

test("every stage and every link's lane is on the canvas, legible and clear of the stages", () => {
  fc.assert(
    fc.property(
      fc.oneof(swarmShapes, fc.constant(longest)),
      fc.integer({ min: 320, max: 2000 }),
      (swarm, width) => {
        const layout = layOut(resolveStages(swarm), width);
        const {
          places,
          node,
          canvasHeight,
          viewport: { x, y, zoom },
        } = layout;
        const lanes = linksOf(layout, "s2").flatMap(({ lane }) => lane ?? []);
        expect(zoom).toBeGreaterThanOrEqual(0.75);
        expect(Math.min(x, y)).toBeGreaterThan(-0.01);
        places.forEach(({ stage, position }, turn) => {
          expect(x + zoom * (position.x + node.width)).toBeLessThan(width);
          expect(y + zoom * Math.max(position.y + node.height, ...lanes)).toBeLessThan(canvasHeight);
          expect(lanes.filter((lane) => lane >= position.y && lane <= position.y + node.height)).toEqual([]);
          expect(turnAt(layout, stage.id, position)).toBe(turn);
        });
      },
    ),
    { seed: 16, numRuns: 40 },
  );
});
