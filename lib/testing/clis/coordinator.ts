import type { Script, Step } from "../model-server";
import type { ModelCall } from "../model-server/types";
import type { Cli } from "./sandbox";

const TASK_MESSAGE = "The task message for";

const taskName = (name: string) => name.replace(/\W/g, "_");

/** What tells one agent's requests from another's. Codex seals the message itself. */
export const addressOf = (cli: Cli, name: string) =>
  cli === "codex" ? `Task name: /root/${taskName(name)}` : `${TASK_MESSAGE} ${name}`;

export const isCoordinator = ({ all }: ModelCall) => all.includes("You are the coordinator.");

/** The call with which a bundle's coordinator is told to start an agent. `name` is this one start's. */
export function startAgent(cli: Cli, agent: string, name = agent, more = ""): Step {
  const message = `${TASK_MESSAGE} ${name}${more}`;
  return cli === "codex"
    ? {
        tool: "spawn_agent",
        namespace: "collaboration",
        input: { agent_type: agent, task_name: taskName(name), message, fork_turns: "none" },
      }
    : {
        tool: "Agent",
        input: { subagent_type: agent, description: name, prompt: message, run_in_background: false },
      };
}

/** Codex returns from a spawn at once. Claude Code's call lasts as long as its agent. */
export const WAIT: Step = { tool: "wait_agent", namespace: "collaboration", input: {} };

export const callBoard = (cli: Cli, tool: string, input: object): Step =>
  cli === "codex"
    ? { namespace: "mcp__swarmboard", tool, input }
    : { tool: `mcp__swarmboard__${tool}`, input };

/** A model that starts each agent in turn as the coordinator, and answers with `reply` as an agent. */
export function coordinate(cli: Cli, agents: string[], reply = "The stage's file."): Script {
  const pending = agents.flatMap((agent) => [startAgent(cli, agent), ...(cli === "codex" ? [WAIT] : [])]);
  return (call) => (isCoordinator(call) ? [pending.shift() ?? "Done."] : [reply]);
}

/** The arguments that start a swarm as its install page says. */
export const startSwarm = (cli: Cli, request: string) =>
  cli === "codex"
    ? ["exec", "--json", "--skip-git-repo-check", "--sandbox", "read-only", request]
    : ["-p", request, "--allowedTools", "Agent", "--permission-mode", "dontAsk"];

/** What a coordinator on Codex does once it has an item's reply, so that the next item cannot look that up. */
export const clearReply = (name: string): Step => ({
  tool: "followup_task",
  namespace: "collaboration",
  input: { target: taskName(name), message: "Reply with the word CLEARED and nothing else" },
});
