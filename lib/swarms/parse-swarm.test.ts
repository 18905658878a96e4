import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { decodeSwarmFile } from "./decode-swarm-file";
import { applyEdits } from "./edits";
import { parseSwarm, readSwarm } from "./parse-swarm";
import { PRESETS } from "./presets";
import { limitsSchema, MAX_STAGES, MAX_SWARM_BYTES, stageSchema, swarmSchema } from "./schema";
import { resolveStages } from "./stages";
import { stringifySwarm } from "./stringify-swarm";

const AUDIT = `version: 1
name: audit
stages:
  - id: gather
    mindset: { name: Explorer, text: Look around. }
    instructions: List what is there.
  - id: judge
    mindset:
      name: Critic
      text: Doubt it.
    instructions: Say what fails.
    tools: [read, shell]
    gate: auto
`;

test("only the required keys are needed", () => {
  expect(resolveStages(readSwarm(AUDIT))).toMatchObject([
    { agent: "fresh", gate: "human", inputs: [], writes: "1_gather.md", tools: ["read", "search"] },
    { gate: "auto", inputs: ["gather"], writes: "2_judge.md" },
  ]);
});

test.each([
  ["as JSON", JSON.stringify(readSwarm(AUDIT))],
  ["with Windows line ends and a BOM", `\ufeff${AUDIT.replaceAll("\n", "\r\n")}`],
  ["in UTF-16", decodeSwarmFile(Buffer.from(`\ufeff${AUDIT}`, "utf16le"), "audit.yaml")],
  ["indented with tabs", AUDIT.replace(/^( {2})+/gm, (indent) => "\t".repeat(indent.length / 2))],
  ["with no-break spaces after its keys", AUDIT.replace(/^([ -]*\w+:) /gm, "$1\u00a0")],
  ["pasted from a chat", `\`\`\`yaml\n${AUDIT}\`\`\`\n`],
  ["with capitals", AUDIT.replace("gate: auto", "Gate: Auto").replace("id: judge", "id: Judge")],
  ["with a list on one line", AUDIT.replace("[read, shell]", "read, shell")],
  ["with a quoted version", AUDIT.replace("version: 1", 'version: "1"')],
])("a file saved %s reads like a clean one", (_, file) => {
  expect(readSwarm(file)).toEqual(readSwarm(AUDIT));
});

describe("a problem is reported at its line", () => {
  test.each([
    ["gate: auto", "gate: maybe", 13, "stages[1].gate must be human, auto or checked."],
    ["gate: auto", "gait: auto", 13, "stages[1].gait is not a key"],
    ["    instructions: Say what fails.\n", "", 7, "stages[1].instructions is missing."],
    ["id: judge", "id: gather", 7, "names two stages"],
    ["Say what fails.", "Say: what fails", 11, "needs quotes"],
    ["Say what fails.", "Say what fails under ## Findings.", 11, "would be a comment"],
    ["gate: auto", "writes: ../../README.md", 13, "must be a Markdown file's name"],
    ["gate: auto", "context: [../secrets.md]", 13, "inside the project"],
  ])("%s → %s", (from, to, line, message) => {
    expect(parseSwarm(AUDIT.replace(from, to)).problems).toEqual([
      { line, message: expect.stringContaining(message) },
    ]);
  });
});

test.each([
  ["empty", "", "not a swarm file"],
  ["too large", "#".repeat(MAX_SWARM_BYTES + 1), "at most 512 kB"],
  ["full of keys", Array.from({ length: 50_000 }, (_, key) => `k${key}: 1`).join("\n"), "more entries"],
  ["too deep", `stages: ${"[".repeat(5000)}`, "nests deeper"],
  [
    "an alias bomb",
    `a: &a [x,x,x,x,x,x,x,x,x]\nb: &b [${"*a,".repeat(30)}]\nc: [${"*b,".repeat(30)}]`,
    "alias",
  ],
])("a file that is %s is refused", (_, file, message) => {
  expect(parseSwarm(file).problems[0]?.message).toContain(message);
});

test("the fullest swarm that the schema allows is read", () => {
  const list = (length, item = "a") => Array(length).fill(item);
  const lists = {
    sections: list(30),
    checklist: list(20),
    context: list(50),
    inputs: list(24),
    tools: list(30, "read"),
  };
  const stages = list(MAX_STAGES).map((_, index) => ({ ...PRESETS[0].stages[1], ...lists, id: `s${index}` }));
  const swarm = { ...PRESETS[0], context: list(50), stages };
  for (const text of [stringifySwarm(swarm), JSON.stringify(swarm)]) expect(readSwarm(text)).toEqual(swarm);
});

test("the presets survive being written and read", () => {
  for (const preset of PRESETS) expect(readSwarm(stringifySwarm(preset))).toEqual(preset);
});

test("any Mindset text survives being written and read", () => {
  const awkward = fc.constantFrom(
    "---",
    "```",
    "\n",
    "\r\n",
    "\t",
    "  ",
    "\u00a0",
    ": ",
    "#",
    "'",
    '"',
    "- ",
    "null",
  );
  const text = fc
    .array(fc.oneof(awkward, fc.string({ unit: "grapheme" })))
    .map((parts) => `${parts.join("")}x`);
  fc.assert(
    fc.property(text, (typed) => {
      const swarm = readSwarm(AUDIT);
      for (const stage of swarm.stages) stage.mindset.text = typed.replaceAll("\0", "");
      expect(readSwarm(stringifySwarm(swarm))).toEqual(swarm);
    }),
    { seed: 1, numRuns: 200 },
  );
});

test("no value in any field is reported in the validator's own words", () => {
  const stage = { id: "one", mindset: { name: "Lead", text: "Think." }, instructions: "Write." };
  const paths = [
    ...Object.keys(swarmSchema.shape).map((key) => [key]),
    ...Object.keys(stageSchema.shape).map((key) => ["stages", 0, key]),
    ...Object.keys(limitsSchema.shape).map((key) => ["limits", key]),
    ["platforms", "nowhere"],
    ["platforms", "codex", "agent"],
  ];
  const messages = paths.flatMap((path) =>
    [1.5, -1, 1e30, -1e30, "", "?", true, [], [1], {}, "x".repeat(20_001)].flatMap((value) => {
      const swarm = applyEdits(readSwarm(JSON.stringify({ version: 1, name: "a", stages: [stage] })), [
        { path, value },
      ]);
      return parseSwarm(JSON.stringify(swarm)).problems.map(({ message }) => message);
    }),
  );
  expect(messages).toContain("limits.files must be a whole number.");
  expect(messages.filter((message) => /expected|received|invalid|too (big|small):/i.test(message))).toEqual(
    [],
  );
});
