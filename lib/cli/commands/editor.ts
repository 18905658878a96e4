import { Option, type Command } from "commander";
import { CAPABILITIES } from "@/lib/swarms/platforms";
import { examples, filled, PROJECT } from "./options";

const ofStage = (command: Command) =>
  command
    .requiredOption(...PROJECT)
    .requiredOption("--swarm <name>", "the swarm's name")
    .requiredOption("--task <key>", "the task's key", filled)
    .requiredOption("--stage <id>", "the stage's id; with a round, draft~2; with an item, probe.5")
    .option("--run <id>", "the run that an earlier answer named")
    .option("--json", "print the gate's state as JSON");

export function register(program: Command): void {
  ofStage(program.command("submit"))
    .description("report the output of a stage that ran in your editor")
    .argument("<file>", "the stage's file, or one item's reply")
    .option("--item-file <file>", "holds the item's own text, which finds it whatever its number")
    .option("--context <path...>", "the files that the stage read")
    .addOption(new Option("--platform <platform>", "where it ran").choices(Object.keys(CAPABILITIES)))
    .addHelpText(
      "after",
      examples("submit 2_gather.md --project app --swarm research --task T-1 --stage gather"),
    )
    .action(async (file, options) => (await import("../editor/report")).submit(file, options));

  ofStage(program.command("wait"))
    .description("wait until people have decided a reported stage's gate, and print what they said")
    .option("--timeout <seconds>", "print `waiting` after this long", "100")
    .addHelpText(
      "after",
      examples("wait --project app --swarm research --task T-1 --stage gather --timeout 600"),
    )
    .action(async (options, command: Command) => {
      if (!/^\d+$/.test(options.timeout)) command.error("error: --timeout takes a whole number of seconds");
      await (await import("../editor/report")).wait(options);
    });
}
