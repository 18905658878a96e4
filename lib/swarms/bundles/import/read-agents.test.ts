import path from "node:path";
import { zipOf } from "@/lib/core/zip";
import { format } from "prettier";
import { expect, test } from "vitest";
import { resolveStages } from "@/lib/swarms/stages";
import { auditSwarm, stage } from "@/lib/testing/bundles";
import { folderWith } from "@/lib/testing/folders";
import { buildBundle } from "../build-bundle";
import { readPickedFiles } from "../disk/read-picked-files";
import { importSwarms } from "./import-swarms";

const agent = (keys: string) => `---\ndescription: Weighs offers\n${keys}\n---\nWeigh each offer.\n`;

async function importFrom(files: Parameters<typeof folderWith>[0], inner = ".") {
  const { found, warnings } = importSwarms(await readPickedFiles([path.join(folderWith(files), inner)]));
  return { stages: resolveStages(found[0]!.swarm), told: [...warnings, ...found[0]!.warnings].join("\n") };
}

test.each([
  [".claude/agents/a.md", "", ["read", "search"], /had all tools/],
  [".claude/agents/a.md", "tools: *", ["read", "search"], /had all tools/],
  [".claude/agents/a.md", "disallowedTools: Grep", ["read"], /had all tools but search/],
  [".claude/agents/a.md", "tools: Read, Bash\ndisallowedTools: Bash(rm:*)", ["read"], /ban on Bash\(rm:\*\)/],
  [
    ".claude/agents/a.md",
    "tools: Edit, mcp__db__query\nmaxTurns: 3",
    ["write"],
    /maxTurns, the tool mcp__db__query.*only edit/,
  ],
  [
    ".gemini/agents/a.md",
    "tools:\n- read_file\n- mcp_db_*\n- save_memory",
    ["read", "mcp:db"],
    /the tool save_memory/,
  ],
  [
    ".agents/agents/a.md",
    "tools: [view_file, search_web]\nmodel: pro",
    ["read", "web-search"],
    /the model pro/,
  ],
  [
    ".cursor/agents/a.md",
    "readonly: true\nis_background: true",
    ["read", "search"],
    /is_background.*but write and shell/,
  ],
  [
    ".github/agents/a.agent.md",
    "tools: ['web', 'db/*']\nhandoffs: []",
    ["web-search", "web-fetch", "mcp:db"],
    /handoffs/,
  ],
  [
    ".opencode/agent/a.md",
    "tools:\n  read: false\n  webfetch: true\npermission:\n  bash: ask",
    ["search", "web-fetch"],
    /bash \(ask\)/,
  ],
  [
    ".opencode/agents/a.md",
    'permissions:\n- {action: "*", effect: deny}\n- {action: read, effect: allow}\ncolor: red',
    ["read"],
    /for color\.$/,
  ],
])("%s with %j has %j, and what it loses is named", async (file, keys, tools, loss) => {
  const { stages, told } = await importFrom({ [file]: agent(keys) });
  expect(stages).toMatchObject([{ id: "a", instructions: "Weighs offers", tools }]);
  expect(told).toMatch(loss);
});

test("a folder of any name gives its agents, and names its other pages", async () => {
  const { stages, told } = await importFrom({
    "buyer.md": agent("tools: Read"),
    "legal/lawyer.toml": 'developer_instructions = "Read the terms."',
    "agents/seller.md": agent("tools: Read"),
    "commands/buy.md": agent(""),
    "README.md": "# Our team",
    "site/page.md": "---\ntitle: Team\ndescription: Who we are\n---\nHello.",
  });
  expect(stages.map(({ id }) => id)).toEqual(["buyer", "lawyer", "seller"]);
  expect(told).toMatch(/not an agent's file: .*README.md, .*page.md/);
  expect(told).toMatch(/lawyer.toml: .*no description/);
});

const CODEX = {
  ".codex/config.toml": `sandbox_mode = "read-only"
[mcp_servers.db]
token = "hidden-value"
[agents]
max_threads = 2
[agents.tax-auditor]
description = "Audits the tax"
config_file = "./agents/tax.toml"
nickname_candidates = ["Tax"]
[agents.scout]
config_file = "../roles/scout.toml"
[agents.lost]
config_file = "gone.toml"`,
  ".codex/agents/tax.toml": 'developer_instructions = "Audit."\nmodel = "o3"',
  "roles/scout.toml": 'model_instructions_file = "scout.md"',
  "roles/scout.md": "Look around.",
};
const ZIPPED = {
  "a.zip": await zipOf(
    Object.fromEntries(Object.entries(CODEX).map(([file, text]) => [`shop/${file}`, text])),
  ),
};
const AUDITOR = { id: "tax-auditor", instructions: "Audits the tax", model: "openai:o3" };

test.each([
  ["a repository", CODEX, "."],
  ["a zip", ZIPPED, "a.zip"],
])("in %s, a Codex role is put together from its entry and its files", async (_, files, inner) => {
  const { stages, told } = await importFrom(files, inner);
  expect(stages).toMatchObject([{ id: "scout", mindset: { text: "Look around." } }, AUDITOR]);
  for (const loss of ["nickname_candidates", "sandbox_mode, mcp_servers", "gone.toml was not read"])
    expect(told).toContain(loss);
  expect(told).not.toContain("hidden-value");
});

test("one agent file gets its entry in the settings above it, and no other agents", async () => {
  expect((await importFrom(CODEX, ".codex/agents/tax.toml")).stages).toMatchObject([AUDITOR]);
});

test("OpenCode's settings declare agents, whose prompts must lie inside the folder", async () => {
  const settings = `{ // Ours
    "agent": {
      "buyer": { "prompt": "{file:./prompts/buy.txt}", "model": "anthropic/claude-x" },
      "nosy": { "prompt": "{file:../private.txt}" },
    } }`;
  const files = { "shop/opencode.jsonc": settings, "shop/prompts/buy.txt": "Buy.", "private.txt": "Mine." };
  const { stages, told } = await importFrom(files, "shop");
  expect(stages).toMatchObject([{ id: "buyer", mindset: { text: "Buy." }, model: "anthropic:claude-x" }]);
  expect(told).toMatch(/nosy in .* is skipped/);
});

test("what only an agent's twin on another platform says is named", async () => {
  const { told } = await importFrom({
    ".claude/agents/a.md": agent("tools: Read"),
    ".gemini/agents/a.md": agent("temperature: 1"),
  });
  expect(told).toMatch(/gemini\/agents\/a.md is skipped.*Left out: temperature/);
});

test.each(["Fixes bug #4 and more", "Use it. <example>\nuser: Help\nassistant: Yes\n</example>"])(
  "the description %j is read whole",
  async (description) => {
    const { stages } = await importFrom({ "a.md": `---\ndescription: ${description}\n---\nLook.` });
    expect(stages[0]?.instructions).toBe(description);
  },
);

test("an exported agent gives its fields back after formatting, and its whole prompt after an edit", async () => {
  const fields = {
    sections: ["What was found in the long list of places that were searched"],
    context: ["a.md"],
  };
  const { files } = buildBundle(auditSwarm({ stages: [stage("judge", fields)] }), "claude-code");
  const { path: filepath, content } = files.find((file) => file.path.includes("/agents/"))!;
  const wrapped = await format(content, { filepath, proseWrap: "always", printWidth: 40 });
  expect((await importFrom({ [filepath]: wrapped })).stages).toMatchObject([fields]);
  const { stages } = await importFrom({ [filepath]: `${content}\nBe brief.` });
  expect(stages[0]?.mindset.text).toContain("Be brief.");
});
