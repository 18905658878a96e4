import { expect, test } from "vitest";
import { smallSwarm } from "@/lib/testing/small-swarm";
import { applyEdits } from "../edits";
import { readSwarm } from "../parse-swarm";
import { swarmSchema } from "../schema";
import { generalProblems } from "./check-swarm";

const outcomes = ["YES", "NO"];
const onYes = { stage: "a", outcome: "YES" };
const onNo = { stage: "a", outcome: "NO" };
const list = { stage: "a", section: "Leads" };
const backTo = (from: string) => ({ outcomes, repeat: { from, while: "NO" } });

const swarmOf = (each, kind = "document") =>
  readSwarm(smallSwarm({ kind, stages: ["a", "b", "c", "d"], each }));

test.each<[string, object, string?]>([
  ["each-unknown-stage", { b: { each: { ...list, stage: "c" } }, c: { inputs: [], sections: ["Leads"] } }],
  ["each-with-outcomes", { b: { each: "items", ...backTo("a") } }],
  ["each-writes-result", { d: { each: "items", writes: "ANSWER.md" } }],
  ["if-unknown-outcome", { b: { if: onYes } }],
  ["if-unknown-outcome", { b: { if: { ...onYes, stage: "z" } } }],
  ["if-unknown-outcome", { a: { each: "items" }, b: { if: onYes } }],
  ["repeat-unknown-outcome", { b: { repeat: { from: "a", while: "APPROVE" } } }],
  ["repeat-goes-nowhere", { b: backTo("c"), d: { if: { stage: "b", outcome: "YES" } } }],
  ["repeat-goes-nowhere", { b: { inputs: [], ...backTo("a") } }],
  [
    "loops-overlap",
    {
      a: backTo("a"),
      b: { if: { stage: "a", outcome: "YES" } },
      c: backTo("a"),
      d: { if: { stage: "c", outcome: "YES" } },
    },
  ],
  ["loop-unread", { a: { outcomes }, b: { if: onYes, inputs: [], ...backTo("a") } }],
  [
    "outcomes-alike",
    {
      b: { outcomes: ["NO GO", "NO-GO"], repeat: { from: "a", while: "NO GO" } },
      c: { if: { stage: "b", outcome: "NO-GO" } },
    },
  ],
  [
    "unreachable",
    { a: { outcomes }, b: { if: onYes }, c: { if: onNo, inputs: ["b"] }, d: { inputs: ["c"] } },
  ],
  [
    "unreachable",
    {
      a: { outcomes },
      b: { if: onYes, sections: ["Leads"] },
      c: { if: onNo },
      d: { each: { ...list, stage: "b" }, inputs: ["c"] },
    },
  ],
  ["result-on-a-branch", { a: { outcomes }, b: { if: onYes }, d: { if: onYes, writes: "ANSWER.md" } }],
  ["result-on-a-branch", { a: { outcomes }, c: { if: onYes }, d: { inputs: ["c"], writes: "ANSWER.md" } }],
  ["unlisted-section", { b: { each: list } }],
  ["branch-on-objection", { a: backTo("a"), b: { if: onNo } }],
  ["outcomes-unused", { a: { outcomes } }],
  ["verdicts-in-document", { d: { writes: "RES.md" } }],
  ["no-hypotheses", { b: { each: "hypotheses" }, d: { writes: "REVIEW.md" } }, "review"],
])("%s is found, and its fix leaves nothing to find (%#)", (rule, each, kind) => {
  const swarm = swarmOf(each, kind);
  const problems = generalProblems(swarm);
  expect(problems.map((problem) => problem.rule)).toEqual([rule]);
  expect(generalProblems(swarmSchema.parse(applyEdits(swarm, problems[0]!.edits)))).toEqual([]);
});

test("branches that join again before the result are sound", () => {
  const d = { inputs: ["b", "c"], writes: "ANSWER.md" };
  expect(generalProblems(swarmOf({ a: { outcomes }, b: { if: onYes }, c: { if: onNo }, d }))).toEqual([]);
});
