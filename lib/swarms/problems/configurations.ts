import type { Edit } from "../edits";
import { CAPABILITIES, choiceFor } from "../platforms";
import type { Platform, PlatformChoice, Swarm } from "../schema";

export interface Configuration {
  id: `C${number}`;
  /** Null for any platform. */
  platform: Platform | null;
  /** A key that is left out matches any value. */
  choice: Partial<PlatformChoice>;
  survives: boolean;
  reason: string;
}

/** Why each choice that is ruled out is ruled out. */
export const OBJECTIONS = {
  self: "A self agent is a clone of its parent, system prompt included, so it cannot take a Mindset.",
  team: "Agent teams are made for parallel work that needs coordinating. For stages in a row they cost 3 to 7 times the tokens.",
  task: "A Mindset in the task prompt is one more request, not the agent's identity, so the stage is not isolated.",
  inherited:
    "Inheriting the project's rules has not been dependable across versions, so the agent file must name what to read.",
};

const custom = { agent: "custom", mindset: "system" } as const;

const SINGLE: Configuration = {
  id: "C9",
  platform: null,
  choice: {},
  survives: true,
  reason:
    "One agent switches Mindsets in one conversation. It needs nothing of the platform, so it always works.",
};

export const CONFIGURATIONS: Configuration[] = [
  {
    id: "C1",
    platform: "antigravity",
    choice: { agent: "self", mindset: "system" },
    survives: false,
    reason: OBJECTIONS.self,
  },
  {
    id: "C2",
    platform: "antigravity",
    choice: { ...custom, rules: "explicit" },
    survives: true,
    reason:
      "A custom agent has the Mindset as its system prompt, and that prompt names the files to read first.",
  },
  {
    id: "C3",
    platform: "antigravity",
    choice: { agent: "self", mindset: "task" },
    survives: false,
    reason: OBJECTIONS.task,
  },
  {
    id: "C4",
    platform: "claude-code",
    choice: { ...custom, rules: "explicit" },
    survives: true,
    reason: "The agent file is the sub-agent's system prompt, and it names the rules to load.",
  },
  { id: "C5", platform: "claude-code", choice: { agent: "team" }, survives: false, reason: OBJECTIONS.team },
  {
    id: "C6",
    platform: "claude-code",
    choice: { ...custom, rules: "inherited" },
    survives: false,
    reason: `${OBJECTIONS.inherited} The version last checked, ${CAPABILITIES["claude-code"].evidence.version}, does inherit CLAUDE.md.`,
  },
  {
    id: "C7",
    platform: "codex",
    choice: custom,
    survives: true,
    reason:
      "A custom agent gets the Mindset as developer instructions, and AGENTS.md comes with the platform.",
  },
  { id: "C8", platform: "codex", choice: { mindset: "task" }, survives: false, reason: OBJECTIONS.task },
  SINGLE,
];

export const runsSingle = (swarm: Swarm, platform: Platform) =>
  swarm.execution === "single" || !CAPABILITIES[platform].spawns;

/** Undefined for a combination outside the table. */
export function configurationOf(swarm: Swarm, platform: Platform): Configuration | undefined {
  if (runsSingle(swarm, platform)) return SINGLE;
  const chosen: Record<string, string> = choiceFor(swarm, platform);
  return CONFIGURATIONS.find(
    (row) =>
      row.platform === platform && Object.entries(row.choice).every(([key, value]) => chosen[key] === value),
  );
}

/** What puts a swarm into a configuration. Only the keys that differ from the platform's defaults are set. */
export function editsToUse(swarm: Swarm, { platform, choice }: Configuration): Edit[] {
  if (!platform) return [{ path: ["execution"], value: "single" }];
  const defaults: Record<string, string> = CAPABILITIES[platform].defaults;
  const overrides = Object.entries(choice).filter(([key, value]) => defaults[key] !== value);
  return [
    { path: ["platforms", platform], value: overrides.length ? Object.fromEntries(overrides) : undefined },
    ...(swarm.execution === "single" ? [{ path: ["execution"] }] : []),
  ];
}
