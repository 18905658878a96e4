import { Option, type Command } from "commander";
import { CAPABILITIES } from "@/lib/swarms/platforms";
import { examples, filled } from "./options";

const SWARM = "a swarm file, or a preset: research, review";

const platformOption = () =>
  new Option("--platform <platform>", "where the swarm will run")
    .choices(Object.keys(CAPABILITIES))
    .makeOptionMandatory();

export function register(program: Command): void {
  program
    .command("check")
    .description("say whether a swarm can be exported to a platform, and how to fix it if not")
    .argument("<swarm>", SWARM)
    .addOption(platformOption())
    .option("--json", "print the configuration and findings as JSON")
    .addHelpText(
      "after",
      examples("check research --platform claude-code", "check audit.yaml --platform codex --json"),
    )
    .action(async (swarm, options) => (await import("../bundles/check")).check(swarm, options));

  program
    .command("bundle")
    .description("write a swarm's agents and coordinator into a repository, touching only its own files")
    .argument("<swarm>", SWARM)
    .addOption(platformOption())
    .requiredOption("--out <dir>", "the repository's root", filled)
    .option("--dry-run", "show the changes as a diff, and write nothing")
    .option("--check", "write nothing, and fail if anything would change")
    .option("--force", "also replace or remove files that someone wrote or edited")
    .option("--board <url>", "have the swarm report to the board at this address")
    .option("--project <slug>", "the project that it reports to")
    .option("--json", "print the changes as JSON")
    .addHelpText(
      "after",
      examples(
        "bundle research --platform claude-code --out .",
        "bundle audit.yaml --platform codex --out . --check",
      ),
    )
    .action(async (swarm, options, command: Command) => {
      if (!options.board !== !options.project) command.error("error: --board and --project go together");
      await (await import("../bundles/bundle")).bundle(swarm, options);
    });

  program
    .command("unbundle")
    .description("print the swarm file for a bundle, or for the agents that you keep for any platform")
    .argument("<path...>", "a repository, a bundle's zip, a folder of agents, or agent files")
    .option("--name <name>", "which of several swarms to take, or what to call the new one")
    .addHelpText("after", examples("unbundle .claude/agents --name audit > audit.yaml"))
    .action(async (paths, options) => (await import("../bundles/unbundle")).unbundle(paths, options));
}
