import { withFrontMatter } from "../front-matter";
import { ITEMS_AT_ONCE, skillEntry, type Target } from "./target";

/** https://cursor.com/docs/subagents */
export const cursor: Target = {
  entry: (swarm) => skillEntry(".cursor/skills", `${swarm}-swarm-cursor`),
  agents: {
    file({ name, description, prompt, tools, model = "inherit" }) {
      const readonly = !tools.includes("write") && !tools.includes("shell");
      return {
        path: `.cursor/agents/${name}.md`,
        content: withFrontMatter({ name, description, model, readonly, is_background: false }, prompt),
      };
    },
    howToStart: () =>
      "Launch the stage's agent as a fresh subagent in the foreground, with the task message as its prompt, " +
      "and wait for its result. Never resume an earlier subagent. To run stages at once, launch them in one " +
      "message.",
    howToFanOut:
      `For a stage with items, launch a new subagent for each item. Launch up to ${ITEMS_AT_ONCE} in one message, and ` +
      "the next ones when those have returned.",
    howToVerify: "Open the folder in Cursor and start a new chat. Typing `/` should offer",
  },
};
