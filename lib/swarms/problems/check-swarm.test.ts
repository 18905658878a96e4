import { expect, test } from "vitest";
import { applyEdits, type Edit } from "../edits";
import { PRESETS } from "../presets";
import { research } from "../presets/research";
import { PLATFORMS, type Platform } from "../schema";
import { assertRunnable, checkSwarm } from "./check-swarm";
import { CONFIGURATIONS, editsToUse } from "./configurations";

const stage = (index: number, key: string, value: unknown): Edit => ({ path: ["stages", index, key], value });

const files = (length: number) => Array.from({ length }, (_, index) => `docs/${index}.md`);

test("the presets have no problems, but where a platform cannot keep their items apart", () => {
  for (const preset of PRESETS)
    for (const platform of PLATFORMS) {
      const together = platform === "generic" ? preset.stages.filter(({ each }) => each) : [];
      const expected = together.map(({ id }) => ({ rule: "items-together", stage: id }));
      expect(checkSwarm(preset, platform).problems).toMatchObject(expected);
    }
});

test("C2, C4, C7 and C9 can be exported, and the other five cannot", () => {
  const exportable = CONFIGURATIONS.filter((row) => {
    const { configuration, problems } = checkSwarm(
      applyEdits(research, editsToUse(research, row)),
      row.platform ?? "codex",
    );
    expect(configuration).toBe(row.id);
    return !problems.some(({ severity }) => severity === "error");
  });
  expect(exportable.map(({ id }) => id)).toEqual(["C2", "C4", "C7", "C9"]);
});

test("a combination outside the table is refused under the rule that it breaks", () => {
  const swarm = applyEdits(research, [{ path: ["platforms", "claude-code", "mindset"], value: "task" }]);
  expect(checkSwarm(swarm, "claude-code")).toMatchObject({
    configuration: null,
    problems: [{ severity: "error", message: expect.stringContaining("not the agent's identity") }],
  });
});

test.each<[string, Platform, Edit]>([
  ["configuration", "antigravity", { path: ["platforms", "antigravity", "agent"], value: "self" }],
  ["cycle", "codex", stage(1, "inputs", ["briefing", "challenge"])],
  ["cycle", "codex", stage(1, "inputs", ["gather"])],
  ["unknown-input", "codex", stage(2, "inputs", ["gather", "gathering"])],
  ["missing-input", "codex", stage(4, "inputs", ["gather"])],
  ["same-file", "codex", stage(1, "writes", "3_EXTRACT.md")],
  ["no-result", "codex", stage(4, "writes", "end.md")],
  ["critic-in-conversation", "codex", stage(3, "agent", "coordinator")],
  ["stage-writes-files", "codex", stage(1, "tools", ["write"])],
  ["tool", "claude-code", stage(1, "tools", ["read", "spawn"])],
  ["model", "codex", stage(1, "model", "anthropic:claude-sonnet-4-5")],
  ["word-budget", "codex", stage(1, "instructions", "Look at it. ".repeat(51))],
  [
    "word-budget",
    "codex",
    stage(1, "mindset", { name: "A", text: "Ты ищешь.\n\n".repeat(90), test: "Why?" }),
  ],
  ["word-budget", "codex", stage(1, "context", files(50))],
  ["no-rules", "claude-code", { path: ["context"], value: [] }],
])("%s is found on %s, and its fix leaves nothing to find", (rule, platform, edit) => {
  const swarm = applyEdits(research, [edit]);
  const { problems } = checkSwarm(swarm, platform);
  expect(problems.map((problem) => problem.rule)).toEqual([rule]);
  expect(checkSwarm(applyEdits(swarm, problems[0]?.edits ?? []), platform).problems).toEqual([]);
});

test("a prompt over its word budget is a warning", () => {
  const swarm = applyEdits(research, [stage(1, "instructions", "word ".repeat(151))]);
  expect(checkSwarm(swarm, "codex").problems).toMatchObject([{ rule: "word-budget", severity: "warning" }]);
});

test("too many context files are cut to the budget and no further, the stage's own first", () => {
  const stages = [{ ...research.stages[0]!, writes: "RES.md", context: ["own.md"] }];
  const swarm = { ...research, context: files(50), stages };
  const [found] = checkSwarm(swarm, "codex").problems;
  expect(found?.fix).toMatch(/^Stop loading the last \d+ context files, in every stage$/);
  const fixed = applyEdits(swarm, found!.edits);
  expect(fixed.stages[0]?.context).toBeUndefined();
  expect(checkSwarm(fixed, "codex").problems).toEqual([]);
  expect(checkSwarm({ ...fixed, context: files(fixed.context.length + 1) }, "codex").problems).toHaveLength(
    1,
  );
});

test("a prompt too long for a platform is cut to fit by its fix", () => {
  const text = "You look hard. ".repeat(1200);
  const swarm = applyEdits(research, [
    stage(1, "instructions", text),
    stage(1, "mindset", { name: "A", text }),
  ]);
  const errorsOf = (edits: Edit[]) =>
    checkSwarm(applyEdits(swarm, edits), "copilot").problems.filter(({ severity }) => severity === "error");
  const [found] = errorsOf([]);
  expect(found?.fix).toBe("Cut the instructions after “…look hard. You look hard.”");
  expect(errorsOf(found!.edits)).toEqual([]);
});

test("the board runs an eliminated configuration, but not a cycle", () => {
  expect(() => assertRunnable({ ...research, platforms: { codex: { mindset: "task" } } })).not.toThrow();
  expect(() => assertRunnable(applyEdits(research, [stage(0, "inputs", ["gather"])]))).toThrow("cycle");
});
