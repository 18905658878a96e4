import { TOOLS } from "@/lib/swarms/schema";
import { withFrontMatter } from "../front-matter";
import { ITEMS_AT_ONCE, nameTools, skillEntry, type Target, type ToolNames } from "./target";

const ACTIONS: ToolNames = {
  read: ["read"],
  search: ["grep", "glob"],
  "web-search": ["websearch"],
  "web-fetch": ["webfetch"],
  write: ["edit"],
  shell: ["shell"],
  spawn: ["subagent"],
};

/** https://opencode.ai/v2/docs/agents */
export const opencode: Target = {
  entry: (swarm) =>
    skillEntry(".opencode/skills", `${swarm}-swarm-opencode`, `Use the ${swarm}-swarm-opencode skill:`),
  agents: {
    tools: ACTIONS,
    // Only denials are listed, so that a bundle never loosens the permissions that a person has set.
    file({ name, description, prompt, tools, model }) {
      const withheld = TOOLS.filter((tool) => !tools.includes(tool));
      const permissions = nameTools(withheld, ACTIONS).map((action) => ({
        action,
        resource: "*",
        effect: "deny",
      }));
      return {
        path: `.opencode/agents/${name}.md`,
        content: withFrontMatter({ description, mode: "subagent", model, permissions }, prompt),
      };
    },
    howToStart: () =>
      "Start the stage's agent as a fresh subagent in the foreground, with the task message as its prompt, and " +
      "wait for its result. Never continue an earlier child session. To run stages at once, make their calls " +
      "in one message.",
    howToFanOut:
      `For a stage with items, start a new child session for each item. Make up to ${ITEMS_AT_ONCE} calls in one message, ` +
      "and the next ones when those have returned.",
    howToVerify:
      "Start OpenCode 2 there (version 1 does not read these permissions). Typing `@` should offer",
  },
};
