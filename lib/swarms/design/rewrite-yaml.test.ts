import { expect, test } from "vitest";
import { applyEdits } from "../edits";
import { readSwarm } from "../parse-swarm";
import { moveStage, renameStage } from "./reshape";
import { rewriteYaml } from "./rewrite-yaml";

const SOURCE = `name: audit
version: 1
stages:
  - id: gather # cheap
    mindset: &mindset
      name: Explorer
      text: Look.
    instructions: List. # agreed with legal
  # Must stay fresh.
  - id: judge
    mindset:
      name: Critic
      text: Doubt.
    instructions: Attack.
`;

test("a change in a form touches only its own line", () => {
  const swarm = applyEdits(readSwarm(SOURCE), [{ path: ["stages", 0, "instructions"], value: "Count." }]);
  expect(rewriteYaml(SOURCE, swarm)).toBe(SOURCE.replace("List.", "Count."));
});

test("paragraphs are written one to a line", () => {
  const long = "Look again. ".repeat(20).trim();
  const swarm = applyEdits(readSwarm(SOURCE), [
    { path: ["stages", 1, "instructions"], value: `${long}\n\nStop.` },
  ]);
  expect(rewriteYaml(SOURCE, swarm)).toBe(SOURCE.replace("Attack.", `|-\n      ${long}\n\n      Stop.`));
});

test("comments move with their stage", () => {
  expect(rewriteYaml(SOURCE, moveStage(readSwarm(SOURCE), "judge", 0))).toMatch(
    /# Must stay fresh.\n {2}- id: judge[^]*id: gather # cheap/,
  );
});

test("a change to an anchored Mindset does not reach the stage that shares it", () => {
  const shared = SOURCE.replace(/mindset:\n.*Critic\n.*/, "mindset: *mindset");
  const swarm = applyEdits(readSwarm(shared), [{ path: ["stages", 0, "mindset", "text"], value: "Listen." }]);
  expect(readSwarm(rewriteYaml(shared, swarm)).stages.map(({ mindset }) => mindset.text)).toEqual([
    "Listen.",
    "Look.",
  ]);
});

test("comments stay with a stage that is first, renamed and moved", () => {
  const source = SOURCE.replace("  - id: gather", "  # Goes wide.\n$&").replace(
    "    instructions: List.",
    "    writes: 1_gather.md # as TFW has it\n$&",
  );
  const swarm = moveStage(renameStage(readSwarm(source), "gather", "collect"), "collect", 1);
  expect(rewriteYaml(source, swarm)).toMatch(
    /id: judge[^]*# Goes wide.\n {2}# as TFW has it\n {2}- id: collect # cheap/,
  );
});

test.each([
  ["anchors", SOURCE.replace(/mindset:\n.*Critic\n.*/, "mindset: *mindset")],
  ["capital keys", SOURCE.replaceAll("text:", "Text:")],
  ["Windows line ends", SOURCE.replaceAll("\n", "\r\n")],
  ["a code fence", `\`\`\`yaml\n${SOURCE}\`\`\``],
  ["a comment that starts with a digit", SOURCE.replace("Look.", "Look. #2")],
])("a file with %s keeps its comments", (_, source) => {
  const swarm = applyEdits(readSwarm(source), [
    { path: ["stages", 0, "mindset", "text"], value: "Listen well." },
  ]);
  const text = rewriteYaml(source, swarm);
  expect(readSwarm(text)).toEqual(swarm);
  expect(text.match(/#.*/g)).toEqual(source.match(/#.*/g));
});
