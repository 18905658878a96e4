import type { BuiltInTool, Platform, PlatformChoice, Swarm, Tool } from "./schema";
import { mcpServerOf } from "./stages";

/** Where a fact about a platform comes from. */
export interface Evidence {
  /** Whether the real program was run, or only its documentation read. */
  checked: "program" | "docs";
  source: string;
  version: string;
}

interface Capabilities {
  title: string;
  /** Whether a coordinator can start a fresh agent. */
  spawns: boolean;
  defaults: PlatformChoice;
  /** The tools that an agent can have there. */
  tools: readonly (BuiltInTool | "mcp")[];
  /** Whether an agent file can withhold a tool. */
  restrictsTools: boolean;
  /** The platform's name for a model, if it can run it. */
  model(provider: string, id: string): string | undefined;
  maxPromptCharacters?: number;
  evidence: Evidence;
}

const EXPLICIT: PlatformChoice = { agent: "custom", mindset: "system", rules: "explicit" };
const COMMON = ["read", "search", "web-search", "web-fetch", "write", "shell", "mcp"] as const;
const VENDORS = ["anthropic", "openai", "google"];

const only = (vendor: string) => (provider: string, id: string) => (provider === vendor ? id : undefined);
const docs = (source: string): Evidence => ({ checked: "docs", source, version: "December 2026" });

export const CAPABILITIES: Record<Platform, Capabilities> = {
  "claude-code": {
    title: "Claude Code",
    spawns: true,
    defaults: EXPLICIT,
    tools: COMMON,
    restrictsTools: true,
    model: only("anthropic"),
    evidence: { checked: "program", source: "Claude Code against a mock model API", version: "2.1.358" },
  },
  codex: {
    title: "Codex",
    spawns: true,
    defaults: { ...EXPLICIT, rules: "inherited" },
    tools: [...COMMON, "spawn"],
    restrictsTools: false,
    model: only("openai"),
    evidence: { checked: "program", source: "Codex CLI against a mock model API", version: "0.177.3" },
  },
  antigravity: {
    title: "Antigravity",
    spawns: true,
    defaults: EXPLICIT,
    tools: [...COMMON, "spawn"],
    restrictsTools: true,
    model: (provider, id) => (provider === "google" ? /flash|pro/.exec(id)?.[0] : undefined),
    evidence: { checked: "docs", source: "Antigravity docs (Subagents), users' reports", version: "2.19.1" },
  },
  "gemini-cli": {
    title: "Gemini CLI",
    spawns: true,
    defaults: EXPLICIT,
    tools: COMMON,
    restrictsTools: true,
    model: only("google"),
    evidence: docs("Gemini CLI docs (Subagents)"),
  },
  cursor: {
    title: "Cursor",
    spawns: true,
    defaults: EXPLICIT,
    tools: COMMON,
    restrictsTools: false,
    model: (provider, id) => (VENDORS.includes(provider) ? id : undefined),
    evidence: docs("Cursor docs (Subagents)"),
  },
  opencode: {
    title: "OpenCode",
    spawns: true,
    defaults: EXPLICIT,
    tools: [...COMMON, "spawn"],
    restrictsTools: true,
    model: (provider, id) => (VENDORS.includes(provider) ? `${provider}/${id}` : undefined),
    evidence: docs("OpenCode docs (Agents, Permissions)"),
  },
  copilot: {
    title: "Copilot",
    spawns: true,
    defaults: EXPLICIT,
    tools: [...COMMON, "spawn"],
    restrictsTools: true,
    model: () => undefined,
    maxPromptCharacters: 30_000,
    evidence: docs("Copilot docs (Custom agents configuration)"),
  },
  generic: {
    title: "Any single agent",
    spawns: false,
    defaults: EXPLICIT,
    tools: COMMON,
    restrictsTools: false,
    model: () => undefined,
    evidence: docs("Plain Markdown, with no platform's syntax"),
  },
};

/** The platform's defaults, overridden key by key. */
export function choiceFor(swarm: Pick<Swarm, "platforms">, platform: Platform): PlatformChoice {
  const { defaults } = CAPABILITIES[platform];
  const {
    agent = defaults.agent,
    mindset = defaults.mindset,
    rules = defaults.rules,
  } = swarm.platforms?.[platform] ?? {};
  return { agent, mindset, rules };
}

/** What to write in a platform's agent file for `provider:model`; undefined where it cannot run it. */
export function modelOn(platform: Platform, model: string): string | undefined {
  const [provider = "", ...id] = model.split(":");
  return CAPABILITIES[platform].model(provider, id.join(":"));
}

export const hasTool = (platform: Platform, tool: Tool) =>
  CAPABILITIES[platform].tools.some((known) => known === (mcpServerOf(tool) ? "mcp" : tool));
