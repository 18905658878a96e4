import { withFrontMatter } from "../front-matter";
import { ITEMS_AT_ONCE, nameTools, skillEntry, type Target, type ToolNames } from "./target";

const TOOLS: ToolNames = {
  read: ["read_file"],
  search: ["grep_search", "glob", "list_directory"],
  "web-search": ["google_web_search"],
  "web-fetch": ["web_fetch"],
  write: ["write_file", "replace"],
  shell: ["run_shell_command"],
  mcp: (server) => `mcp_${server}_*`,
};

/** Gemini CLI takes `${name}` in a prompt for an input, fails when there is none, and has no escape. */
const withoutPlaceholders = (prompt: string) => prompt.replace(/\$\{(\w+)\}/g, "${ $1 }");

/** https://geminicli.com/docs/core/subagents */
export const geminiCli: Target = {
  entry: (swarm) =>
    skillEntry(".gemini/skills", `${swarm}-swarm-gemini`, `Use the ${swarm}-swarm-gemini skill:`),
  agents: {
    tools: TOOLS,
    file: ({ name, description, prompt, tools, model }) => ({
      path: `.gemini/agents/${name}.md`,
      content: withFrontMatter(
        { name, description, tools: nameTools(tools, TOOLS), model },
        withoutPlaceholders(prompt),
      ),
    }),
    howToStart: () =>
      "Delegate to the sub-agent that has the name of the stage's agent, with the task message as its whole " +
      "input. It starts fresh, with a history of its own. Wait for its result before you go on. To run stages " +
      "at once, make their calls in one turn.",
    howToFanOut:
      `For a stage with items, delegate to its sub-agent once for each item. Make up to ${ITEMS_AT_ONCE} calls in one turn, ` +
      "and the next ones when those have returned.",
    howToVerify: "Start Gemini CLI there. `/agents list` should show",
    warnings: ({ name, prompt }) =>
      withoutPlaceholders(prompt) === prompt
        ? []
        : [`${name}: Gemini CLI would take \${name} for a placeholder, so it is written as \${ name }.`],
  },
};
