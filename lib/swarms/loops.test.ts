import { expect, test } from "vitest";
import { smallSwarm } from "@/lib/testing/small-swarm";
import { instanceId, partsOfId } from "./instance-id";
import { loopsOf, runOrder } from "./loops";
import { parseSwarm, readSwarm } from "./parse-swarm";
import { assertRunnable } from "./problems/check-swarm";
import { resolveStages, stageTitle } from "./stages";
import { stringifySwarm } from "./stringify-swarm";

const swarmOf = (each) => readSwarm(smallSwarm({ stages: Object.keys(each), each }));
const judging = (from, more = {}) => ({
  outcomes: ["OK", "AGAIN"],
  repeat: { from, while: "AGAIN" },
  ...more,
});

test("the shapes are read however they are spelt, and written on one line each", () => {
  const swarm = swarmOf({
    plan: {},
    probe: { Each: { Section: "Leads", stage: "Plan" }, gate: "Checked" },
    judge: { outcomes: "ok, again", repeat: { from: "Probe", while: "again", max: "2" } },
    polish: { each: "Hypotheses", if: { outcome: "ok", stage: "judge" } },
  });
  const text = stringifySwarm(swarm);
  expect(text).toContain("each: {stage: plan, section: Leads}\n");
  expect(text).toContain("outcomes: [OK, AGAIN]\n    repeat: {from: probe, while: AGAIN, max: 2}\n");
  expect(text).toContain("each: hypotheses\n    if: {stage: judge, outcome: OK}\n");
  expect(readSwarm(text)).toEqual(swarm);
  expect(() => assertRunnable(swarm)).not.toThrow();
});

test("an each that names nothing known says what it may be", () => {
  const { problems } = parseSwarm(smallSwarm({ each: { look: { each: "vendors" } } }));
  expect(problems[0].message).toContain("must be one of hypotheses, sources, items");
});

test("a loop holds the stages between its ends, and nothing runs between them", () => {
  const stages = resolveStages(
    swarmOf({
      brief: {},
      draft: {},
      aside: { inputs: ["draft"] },
      facts: { inputs: [] },
      check: { inputs: ["draft"] },
      judge: judging("draft", { inputs: ["check", "facts"] }),
    }),
  );
  expect(loopsOf(stages)).toMatchObject([{ to: "judge", max: 3, stages: ["draft", "check", "judge"] }]);
  expect(runOrder(stages).map(({ id }) => id)).toEqual([
    "brief",
    "facts",
    "draft",
    "check",
    "judge",
    "aside",
  ]);
});

test.each([
  ["no stage before it", { a: { each: { stage: "b", section: "Leads" } }, b: {} }],
  ["both items and outcomes", { a: { each: "items", outcomes: ["YES", "NO"] } }],
  ["RES.md once for each item", { conclude: { each: "hypotheses" } }],
  ["it has no outcomes", { a: {}, b: { if: { stage: "a", outcome: "OK" } } }],
  ["its outcomes are OK and AGAIN", { a: judging("a"), b: { if: { stage: "a", outcome: "FINE" } } }],
  ["repeats while its outcome is AGAIN", { a: judging("a", { outcomes: ["YES", "NO"] }) }],
  ["can only go back", { a: judging("b"), b: {} }],
  ["no such stage", { a: judging("z") }],
  ["overlaps another", { a: {}, b: judging("a"), c: judging("b") }],
  [
    "Neither could end",
    { a: {}, b: { inputs: [] }, c: judging("a"), d: judging("b", { inputs: ["a", "b"] }) },
  ],
  ["cycle", { a: { inputs: ["b"] }, b: { inputs: [], each: { stage: "a", section: "Leads" } } }],
])("a swarm that cannot run is refused: %s", (cause, stages) => {
  expect(() => assertRunnable(swarmOf(stages))).toThrow(cause);
});

test("an instance's id gives its stage, round and item", () => {
  const parts = { stage: "deep_dive", round: 2, item: 15 };
  expect(partsOfId(instanceId(parts))).toEqual(parts);
  expect(stageTitle(instanceId(parts))).toBe("Deep dive (round 2, item 15)");
  expect(instanceId({ stage: "gather" })).toBe("gather");
});
