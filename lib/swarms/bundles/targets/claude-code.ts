import { TOKEN_VARIABLE } from "../board";
import { withFrontMatter } from "../front-matter";
import { ITEMS_AT_ONCE, nameTools, skillEntry, type Target, type ToolNames } from "./target";

export const CLAUDE_TOOLS = {
  read: ["Read"],
  search: ["Grep", "Glob"],
  "web-search": ["WebSearch"],
  "web-fetch": ["WebFetch"],
  write: ["Write", "Edit"],
  shell: ["Bash"],
  mcp: (server) => `mcp__${server}__*`,
} satisfies ToolNames;

/** https://code.claude.com/docs/en/sub-agents */
export const claudeCode: Target = {
  entry: (swarm) => ({ ...skillEntry(".claude/skills", `${swarm}-swarm`), placeholder: "$ARGUMENTS" }),
  agents: {
    tools: CLAUDE_TOOLS,
    file({ name, description, prompt, tools, model }) {
      const allowed = nameTools(tools, CLAUDE_TOOLS);
      const fields = { name, description, tools: allowed.join(", ") || [], model, omitClaudeMd: true };
      return { path: `.claude/agents/${name}.md`, content: withFrontMatter(fields, prompt) };
    },
    howToStart: () =>
      "Call the `Agent` tool with `subagent_type` set to the stage's agent, the stage's name as `description`, " +
      "the task message as `prompt`, and `run_in_background: false`, so that you wait for its reply. Always " +
      "start a new agent: never fork yourself, resume an earlier agent or form a team. To run stages at once, " +
      "make their calls in one message.",
    howToFanOut:
      "For a stage with items, make one `Agent` call for each item, with the item's number in its `description`. " +
      `Put up to ${ITEMS_AT_ONCE} calls in one message, and send the next ones when those have returned.`,
    howToVerify: "Start a new Claude Code session there. Typing `@` should offer",
  },
  hook: {
    file: ".claude/settings.json",
    post: (url) => ({
      type: "http",
      url,
      headers: { Authorization: `Bearer $${TOKEN_VARIABLE}` },
      allowedEnvVars: [TOKEN_VARIABLE],
    }),
    note: "It runs once you have trusted the folder.",
  },
  addMcpServer: (url) =>
    `claude mcp add --transport http swarmboard '${url}' --header 'Authorization: Bearer \${${TOKEN_VARIABLE}}'`,
};
