import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { parse } from "smol-toml";
import { env as settingsOfBoard } from "@/lib/core/env";
import type { Allowance } from "@/lib/runs/tools/allowance";
import type { Transcript } from "../transcript";
import { explainFailure, type Program } from "./program";

/** Codex features that act outside the read-only sandbox, or retry for ever. */
const FEATURES_OFF = [
  "apps",
  "plugins",
  "hooks",
  "browser_use",
  "computer_use",
  "image_generation",
  "unbounded_connection_retries",
];

/** Where a user's keys are kept, from their home folder. */
const KEY_FOLDERS = [".ssh", ".gnupg", ".aws", ".kube"];

type Item = { id: string } & (
  | { type: "agent_message" | "reasoning"; text: string }
  | { type: "command_execution"; command: string; aggregated_output: string; exit_code: number | null }
  | { type: "web_search"; query: string }
);

/** The events that matter here. There are others. */
type Event =
  | { type: "item.started" | "item.completed"; item: Item }
  | {
      type: "turn.completed";
      usage: { input_tokens: number; cached_input_tokens: number; output_tokens: number };
    }
  | { type: "turn.failed"; error: { message: string } }
  | { type: "error"; message: string };

const statusIn = (said: string) => Number(/\bstatus:? (\d{3})\b/.exec(said)?.[1]) || undefined;

const failure = (said: string) =>
  explainFailure("Codex", { said, status: statusIn(said), login: "codex login" });

export const codex: Program = {
  id: "codex",
  title: "Codex",
  command: "codex",
  confined: false,
  models: [],
  // Codex prints nothing until a message is complete.
  patience: 5,

  async argsFor({ mindsetFile, tools, env, folder, findSecrets }) {
    // Codex can read a file only by running a command.
    const reads = tools.includes("read") || tools.includes("search");
    const hidden = [
      ...[".git", ...(reads ? await findSecrets() : [])].map((name) => path.join(folder, name)),
      ...KEY_FOLDERS.map((name) => path.join(/* turbopackIgnore: true */ homeOf(env), name)),
      settingsOfBoard.dataDir(),
    ];
    const settings = {
      // For a version without permission profiles. Not `--sandbox`, which would switch the profile off.
      sandbox_mode: "read-only",
      default_permissions: "swarmboard",
      model_instructions_file: mindsetFile,
      approval_policy: "never",
      project_doc_max_bytes: 0,
      "agents.enabled": false,
      "skills.include_instructions": false,
      // In "live" mode its search would also open any address that the model writes.
      web_search: tools.includes("web-search") ? "cached" : "disabled",
      "shell_environment_policy.inherit": "core",
      ...Object.fromEntries(mcpServersOf(env).map((name) => [`mcp_servers.${name}.enabled`, false])),
    };
    return [
      ["exec", "--json", "--skip-git-repo-check", "--ephemeral", "--ignore-rules"],
      ["-c", `permissions.swarmboard.filesystem=${readAllBut(hidden)}`],
      Object.entries(settings).flatMap(([key, value]) => ["-c", `${key}=${JSON.stringify(value)}`]),
      [...FEATURES_OFF, ...(reads ? [] : ["shell_tool", "view_image"])].flatMap((name) => [
        "-c",
        `features.${name}=false`,
      ]),
    ].flat();
  },

  async follow({ task, input, events, transcript, allowance }) {
    input.end(task);
    for await (const event of events as AsyncIterable<Event>) {
      if (event.type === "turn.failed") throw failure(event.error.message);
      if (event.type === "error" && statusIn(event.message) === 401) throw failure(event.message);
      if (event.type === "item.started" && event.item.type === "command_execution")
        transcript.toolCalled(event.item.id, "shell", event.item.command);
      if (event.type === "item.completed") await complete(event.item, transcript, allowance);
      if (event.type !== "turn.completed") continue;
      const { input_tokens: read, cached_input_tokens: cached, output_tokens: output } = event.usage;
      return transcript.spend({ input: read - cached, cached, output });
    }
  },
};

async function complete(item: Item, transcript: Transcript, { used, limits }: Allowance): Promise<void> {
  if (item.type === "agent_message" && item.text) {
    transcript.startOver();
    transcript.write(item.text);
  } else if (item.type === "reasoning") transcript.reason(`${item.text}\n\n`);
  else if (item.type === "command_execution") {
    transcript.toolReturned(item.id, item.aggregated_output, item.exit_code !== 0);
    // Codex reports its tokens only at the end.
    await transcript.nextStep(0);
  } else if (item.type === "web_search") {
    transcript.toolCalled(item.id, "web_search", item.query);
    transcript.toolReturned(item.id, "Codex does not report what a search found.", false);
    // The provider has searched by now, so it is too late to refuse.
    if (used.searches++ === limits.searches)
      transcript.flags.push({
        kind: "tools",
        message: "Codex searched the web more often than the stage's limit allows.",
      });
  }
}

/** A profile's rules for files, as a TOML table. `?` stands for the characters that would mean something in a rule. */
function readAllBut(hidden: string[]): string {
  const real = hidden.filter((file) => fs.existsSync(file)).map((file) => fs.realpathSync(file));
  const patterns = new Set(real.map((file) => file.replace(/[*[\]{}\p{Cc}]/gu, "?")));
  return `{${['":root"="read"', ...[...patterns].map((pattern) => `${JSON.stringify(pattern)}="deny"`)].join()}}`;
}

const homeOf = (env: Record<string, string>) => env.HOME ?? os.homedir();

/** The MCP servers in the user's Codex settings. Codex needs those settings to sign in, but their servers would not be read-only. */
function mcpServersOf(env: Record<string, string>): string[] {
  const file = path.join(env.CODEX_HOME ?? path.join(homeOf(env), ".codex"), "config.toml");
  try {
    return Object.keys(parse(fs.readFileSync(file, "utf8")).mcp_servers ?? {});
  } catch {
    // Without the file there are none, and Codex itself says what is wrong with a broken one.
    return [];
  }
}
