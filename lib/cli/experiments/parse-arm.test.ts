import { expect, test } from "vitest";
import { parseArm } from "./parse-arm";

test("an arm is a label and what it has of its own", () => {
  expect(parseArm("old one, version=3, model = ollama:qwen3:8b,execution=single", parseArm("new"))).toEqual([
    { label: "new", execution: "multi" },
    { label: "old one", execution: "single", swarmVersion: 3, model: "ollama:qwen3:8b" },
  ]);
});

test.each([
  ["depth=deep", "start with the arm's label"],
  ["a,dept=deep", 'no "dept"'],
  ["a,depth=shallow", "focused or deep"],
  ["a,model", "provider:model"],
])("%s is refused", (text, message) => {
  expect(() => parseArm(text)).toThrow(message);
});

test("version=original names the preset as it comes", () => {
  expect(parseArm("before,version=original")).toEqual([
    { label: "before", execution: "multi", swarmVersion: 0 },
  ]);
});
