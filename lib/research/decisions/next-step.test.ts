import { expect, test } from "vitest";
import { readProject } from "@/lib/tfw/read-project";
import { nextStep } from "./next-step";

const res = (status, ticked = "SUFFICIENT", evidence = "measured") => ({
  "RES.md": `# RES\n\n## Answer\n\nKeep it.\n\n## Hypotheses\n\n| # | Hypothesis | RES Status | Evidence |\n|-|-|-|-|\n| H1 | It helps | ${status} | ${evidence} |\n\n## Recommendation\n\n- [x] ${ticked}\n`,
});
const decided = { ...res("Confirmed", "MORE NEEDED"), "DECISION.md": "We keep it." };

test.each([
  ["source", {}, {}],
  ["run", {}, { hasSources: true }],
  [undefined, {}, { isOver: true }],
  ["gate", decided, { runStatus: "waiting" }],
  ["retry", {}, { runStatus: "failed" }],
  ["settle", res("Probably so"), {}],
  ["iterate", res("Confirmed", "MORE NEEDED"), {}],
  ["iterate", res("Confirmed", "SUFFICIENT", '[S1: "never said"]'), {}],
  ["decide", res("Confirmed", "MORE NEEDED"), { maxIterations: 1 }],
  ["decide", res("Confirmed"), {}],
  ["decide", { "ANSWER.md": "Keep it." }, {}],
  ["share", decided, {}],
  ["revisit", decided, { needsRevisit: true }],
])("the next step is %s (%#)", (step, files, state) => {
  const [task] = readProject(
    Object.entries({ "HL.md": "# HL", ...files }).map(([name, text]) => ({
      path: `tasks/T-1/${name}`,
      content: Buffer.from(text),
    })),
  ).tasks;
  expect(nextStep(task, { maxIterations: 4, ...state })).toBe(step);
});
