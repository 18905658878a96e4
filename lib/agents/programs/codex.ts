import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { parse } from "smol-toml";
import type { Allowance } from "@/lib/tools/allowance";
import type { Transcript } from "../transcript";
import { explainFailure, type Program } from "./program";

/** They act outside the read-only sandbox, or never give up. */
const FEATURES_OFF = [
  "apps",
  "plugins",
  "hooks",
  "browser_use",
  "computer_use",
  "image_generation",
  "unbounded_connection_retries",
];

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
  // It prints nothing until a message is complete.
  patience: 5,

  argsFor({ mindsetFile, tools, env }) {
    const settings = {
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
    // Its only way to read a file is a command.
    const reads = tools.includes("read") || tools.includes("search");
    return [
      ["exec", "--json", "--skip-git-repo-check", "--ephemeral", "--ignore-rules", "--sandbox", "read-only"],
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
    // It counts its tokens only at the end.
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

/** Its user's settings stay, for the sign-in and the provider. Their MCP servers would not be read-only. */
function mcpServersOf(env: Record<string, string>): string[] {
  const file = path.join(env.CODEX_HOME ?? path.join(env.HOME ?? os.homedir(), ".codex"), "config.toml");
  try {
    return Object.keys(parse(fs.readFileSync(file, "utf8")).mcp_servers ?? {});
  } catch {
    // Without the file there are none, and Codex itself says what is wrong with a broken one.
    return [];
  }
}
