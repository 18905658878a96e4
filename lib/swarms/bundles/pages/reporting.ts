import { kindOf } from "@/lib/swarms/kinds";
import { bullets, paragraphs, steps } from "@/lib/tfw/markdown/write";
import { mcpUrl, TOKEN_VARIABLE } from "../board";
import { hookEntries, hookSnippet } from "../hooks";
import { runsManyTimes, type Plan } from "../plan";
import { code, codeList, snippet } from "./markdown";

/** The coordinator's part in reporting. */
export function reportingSteps(plan: Plan): string | undefined {
  const { swarm, board, platform, stages } = plan;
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
          stages.some((stage) => stage.if) &&
            "`skipped`: do not run the stage, and write no file for it. `note` says why.",
        ]),
      ),
    ]),
    reportingShapes(plan),
  );
}

function reportingShapes({ swarm, stages, loops }: Plan): string {
  const many = stages.filter(runsManyTimes).map(({ id }) => id);
  const hasItems = stages.some(({ each }) => each);
  return bullets([
    !kindOf(swarm).isExclusive &&
      "A task can have several runs of this swarm, so pass `run` with each report too.",
    many.length > 0 &&
      `No hook reports ${codeList(many)}: report each of their replies yourself, as soon as you have it. For ` +
        "`submit`, put the reply in a temporary file outside the repository, and delete that afterwards.",
    loops.length > 0 &&
      "In a loop, always name the stage with its round, as `'STAGE~1'`, `'STAGE~2'` and so on. Keep an approved " +
        "`text` as that round's output. Run another round if the answer for the loop's last stage has " +
        "`anotherRound: true`, and only then. When you resume, ask for each round in turn before you run it.",
    hasItems &&
      "Before you start a stage's items, ask for its state. If the answer has `items`, run just those, in place " +
        "of your own list, and report each under its own `stage`. One with a `note` is to be revised. If it is " +
        "`unreported` or `unmatched` without `items`, use your own list: report its third item as `STAGE.3`" +
        (stages.some(({ each, loop }) => each && loop) ? ", or in round 2 as `STAGE~2.3`" : "") +
        ", with the item's whole text as `item` (or in a file, as `--item-file FILE`).",
    hasItems &&
      "Never report the joined file. Once the items are reported, ask for the state of the whole stage: it may " +
        "list `items` again, and its approved `text` is the file. The user can drop a failed item on the board.",
    stages.some(({ outcomes }) => outcomes) &&
      "Go by an answer's `outcome` and `skipped`, not by your own reading: people may have chosen otherwise.",
  ]);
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
