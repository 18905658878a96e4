import { bullets, paragraphs, steps } from "@/lib/tfw/markdown/write";
import { mcpUrl, TOKEN_VARIABLE } from "../board";
import { hookEntries, hookSnippet } from "../hooks";
import type { Plan } from "../plan";
import { code, snippet } from "./markdown";

/** The coordinator's part in reporting. */
export function reportingSteps(plan: Plan): string | undefined {
  const { swarm, board, platform } = plan;
  if (!board) return undefined;
  const which = `--project ${board.project} --swarm ${swarm.name} --task KEY --stage STAGE`;
  return paragraphs(
    "## Report to the board",
    "The team follows this swarm on a board. Use the `swarmboard` MCP server's tools `reportStage` and " +
      `\`awaitGate\`, with project ${code(board.project)}, swarm ${code(swarm.name)}, platform ${code(platform)}, ` +
      "the task's key and the stage. Without them, use these commands:",
    snippet(
      "sh",
      `swarmboard submit FILE ${which} --platform ${platform} --context PATH...\nswarmboard wait ${which}`,
    ),
    "Reporting is optional. If neither is there, a call fails or the request says `--offline`, mention it once, " +
      "stop reporting and hold the gates yourself. Never look for a token, and never decide a gate on the board.",
    steps([
      "Once a stage's file is written, report its text, with the paths of the files that the stage read as `context`." +
        (hookEntries(plan).length ? " Skip this for an agent's stage: a hook reports those." : ""),
      paragraphs(
        "Ask for the state of its gate, and act on it in place of holding the gate yourself. Once an answer has " +
          "named a `run`, pass that too (`--run`).",
        bullets([
          "`unreported`: report the stage, and ask again.",
          "`waiting`: give the user the link and ask again. After five times, end your turn until they tell you to go on.",
          "`approved`: replace the stage's file with `text`, which has the team's edits and notes. Then go on.",
          "`revise`: run the stage again, with its previous output and `note` added to what it works on. Report it.",
          "`unmatched`: no run on the board waits for this. Hold the gate yourself, and keep reporting.",
        ]),
      ),
    ]),
  );
}

/** The instructions for setting up reporting, which a person follows once. */
export function reportingSetUp(plan: Plan): string {
  const { board, target } = plan;
  const heading = "## Report to a board";
  if (!board)
    return paragraphs(
      heading,
      "This bundle sends nothing anywhere. To have your team follow it and decide its gates on a swarmboard, " +
        "export it with `--board URL --project SLUG`.",
    );
  const hooks = hookEntries(plan);
  const url = mcpUrl(board);
  return paragraphs(
    heading,
    "This is optional, and a board that is down never stops the swarm.",
    steps([
      paragraphs(
        `Make a token of the \`report\` scope at ${board.url}/settings/tokens. It cannot decide a gate. Put it in ` +
          "the environment that your editor starts in, and never in the repository:",
        snippet("sh", `export SWARMBOARD_URL='${board.url}'\nexport ${TOKEN_VARIABLE}=YOUR_TOKEN`),
      ),
      target.addMcpServer
        ? paragraphs(
            "Add the board's MCP server, or have `swarmboard` on your PATH:",
            snippet("sh", target.addMcpServer(url)),
          )
        : `Add ${code(url)} as an HTTP MCP server named \`swarmboard\`, with the token as its bearer token. Or have \`swarmboard\` on your PATH.`,
      target.hook &&
        hooks.length > 0 &&
        paragraphs(
          `A hook reports each agent's reply. \`swarmboard bundle\` merges it into ${code(target.hook.file)}; if you ` +
            `unpacked a zip, add it there yourself. ${target.hook.note}`,
          snippet("json", hookSnippet(hooks)),
        ),
      "On the board, start a run of this swarm on the task, with **In my editor** as its model. A report that " +
        "matches no run waits in your inbox.",
    ]),
  );
}
