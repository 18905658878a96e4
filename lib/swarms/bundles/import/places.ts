import { baseName, folderName } from "@/lib/projects/documents/path-rules";
import type { Platform } from "@/lib/swarms/schema";
import { WORKFLOWS } from "../layout";

interface Place {
  platform: Platform;
  /** Where a repository keeps the platform's agent files. */
  agents: string[];
  /** The platform's settings files, which declare agents or set defaults for them. */
  settings?: string[];
}

const PLACES: Place[] = [
  {
    platform: "claude-code",
    agents: [".claude/agents"],
    settings: [".claude/settings.json", ".claude/settings.local.json"],
  },
  { platform: "codex", agents: [".codex/agents"], settings: [".codex/config.toml"] },
  { platform: "antigravity", agents: [".agents/agents", ".agent/agents"] },
  { platform: "gemini-cli", agents: [".gemini/agents"], settings: [".gemini/settings.json"] },
  { platform: "cursor", agents: [".cursor/agents"] },
  {
    platform: "opencode",
    agents: [".opencode/agents", ".opencode/agent", "opencode/agents", "opencode/agent"],
    settings: ["opencode.json", "opencode.jsonc", ".opencode/opencode.json", ".opencode/opencode.jsonc"],
  },
  { platform: "copilot", agents: [".github/agents", ".github/chatmodes"] },
];

export const SEARCHED_FOLDERS = [WORKFLOWS, ...PLACES.flatMap(({ agents }) => agents)];
export const SETTINGS_FILES = PLACES.flatMap(({ settings = [] }) => settings);

const isUnder = (path: string, folder: string) => `/${path}`.includes(`/${folder}/`);

/** The platform in whose agents folder a file lies. */
export const platformAt = (path: string) =>
  PLACES.find(({ agents }) => agents.some((folder) => isUnder(path, folder)))?.platform;

/** A settings file is known by its name, because one that is picked in a browser comes without its folder. */
export const isSettings = (path: string) =>
  !platformAt(path) && SETTINGS_FILES.some((file) => baseName(file) === baseName(path));

/** The settings files that may hold for a file or folder within a platform's agents folder. */
export const settingsAbove = (path: string) =>
  PLACES.flatMap(({ agents, settings = [] }) => {
    const at = agents.map((folder) => `/${path}/`.lastIndexOf(`/${folder}/`)).find((index) => index >= 0);
    return at === undefined ? [] : settings.map((file) => path.slice(0, at) + file);
  });

export const isBundledSwarm = (path: string) => /(^|\/)\.tfw\/workflows\/[^/]+\/swarm\.yaml$/.test(path);

export const isManifest = (path: string) =>
  /(^|\/)\.tfw\/workflows\/[^/]+\/manifests\/[^/]+\.json$/.test(path);

/** A stage's card or template, which an export makes from the swarm file. */
export const isStagePage = (path: string) =>
  /(^|\/)\.tfw\/workflows\/[^/]+\/(stages|templates)\/[^/]+\.md$/.test(path);

/** The path that one file means when it names another. */
export function resolveFrom(file: string, reference: string): string {
  const names = folderName(file) ? folderName(file).split("/") : [];
  for (const name of reference.split(/[\\/]/)) {
    if (name === ".." && names.length && names.at(-1) !== "..") names.pop();
    else if (name !== ".") names.push(name);
  }
  return names.join("/");
}
