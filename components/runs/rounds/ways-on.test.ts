import { expect, test } from "vitest";
import { waysOn } from "./ways-on";

const branch = (id, outcome) => ({ id, flow: { if: { stage: "referee", outcome } } });

function waysIn(round) {
  const flow = { outcomes: ["APPROVE", "REVISE"], repeat: { from: "draft", while: "REVISE", max: 2 } };
  const referee = { id: `referee~${round}`, round, flow };
  return waysOn({ stages: [referee, branch("polish", "APPROVE"), branch("bury", "REVISE")] }, referee);
}

test("the outcome that repeats a loop can end it only at its limit", () => {
  expect(waysIn(1).map(({ choice }) => choice)).toEqual([{ anotherRound: true }, { outcome: "APPROVE" }]);
  expect(waysIn(2)).toMatchObject([
    { choice: { anotherRound: true }, effect: "sends the work back to Draft for round 3" },
    { choice: { outcome: "APPROVE" }, effect: "ends the loop; leads to Polish; skips Bury" },
    { choice: { outcome: "REVISE" }, repeats: false, effect: expect.stringContaining("skips Polish") },
  ]);
});
