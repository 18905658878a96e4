import { Command, CommanderError } from "commander";
import { messageOf } from "@/lib/core/errors";
import { description, version } from "@/package.json";
import * as bundles from "./commands/bundles";
import * as experiments from "./commands/experiments";
import * as inspect from "./commands/inspect";
import { examples } from "./commands/options";
import * as editor from "./commands/editor";
import * as people from "./commands/people";
import * as projects from "./commands/projects";
import * as runs from "./commands/runs";
import * as server from "./commands/server";
import * as sources from "./commands/sources";
import { tell } from "./output";

/** These only declare the commands. A command's code loads when it runs, which keeps the small ones quick. */
const GROUPS = {
  "On the server:": [server],
  "Without a board:": [inspect, bundles],
  "With a board's address in SWARMBOARD_URL and a token in SWARMBOARD_TOKEN:": [
    projects,
    sources,
    runs,
    experiments,
    editor,
    people,
  ],
};

export function createProgram(): Command {
  const program = new Command("swarmboard")
    .description(description)
    .version(version)
    .addHelpText(
      "after",
      examples(
        "serve --port 4000",
        "inspect ./my-project",
        "bundle research --platform claude-code --out ./my-project",
        "import ./my-project --project my-project",
        "run T-1 --project my-project --swarm research --model ollama:qwen3 --watch",
      ),
    )
    .showHelpAfterError("Add --help to see the usage.")
    .exitOverride();
  for (const [heading, areas] of Object.entries(GROUPS))
    for (const area of areas) area.register(program.commandsGroup(heading));
  return program.commandsGroup("More:").helpCommand(true);
}

/** Sets the exit code: 2 for a command that was typed wrongly, 1 for any other error. */
export async function runCli(): Promise<void> {
  // A reader such as `head` may close the pipe early.
  process.stdout.on("error", (error: NodeJS.ErrnoException) => process.exit(error.code === "EPIPE" ? 0 : 1));
  try {
    await createProgram().parseAsync();
  } catch (error) {
    if (error instanceof CommanderError) process.exitCode = error.exitCode && 2;
    else {
      tell(`swarmboard: ${messageOf(error)}`);
      process.exitCode = 1;
    }
  }
}
