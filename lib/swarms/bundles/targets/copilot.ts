import { withFrontMatter } from "../front-matter";
import { ITEMS_AT_ONCE, nameTools, skillEntry, type Target, type ToolNames } from "./target";

const TOOLS: ToolNames = {
  read: ["read"],
  search: ["search"],
  "web-search": ["web"],
  "web-fetch": ["web"],
  write: ["edit"],
  shell: ["execute"],
  spawn: ["agent"],
  mcp: (server) => `${server}/*`,
};

/** https://docs.github.com/en/copilot/reference/custom-agents-configuration */
export const copilot: Target = {
  entry: (swarm) => skillEntry(".github/skills", `${swarm}-swarm-copilot`),
  agents: {
    tools: TOOLS,
    file: ({ name, description, prompt, tools }) => ({
      path: `.github/agents/${name}.agent.md`,
      content: withFrontMatter({ name, description, tools: nameTools(tools, TOOLS) }, prompt),
    }),
    howToStart: () =>
      "Run the stage's custom agent as a fresh subagent in the foreground, with the task message as its " +
      "prompt, and wait for its result. Do not hand off to it, as a handoff carries this conversation along. " +
      "To run stages at once, make their calls in one message.",
    howToFanOut:
      `For a stage with items, run its agent as a new subagent for each item. Make up to ${ITEMS_AT_ONCE} calls in one ` +
      "message, and the next ones when those have returned.",
    howToVerify: "Open the folder with Copilot and start a new chat. Its list of agents should show",
  },
};
