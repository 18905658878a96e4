import { Option, type Command } from "commander";
import { PRESET_NAMES } from "@/lib/experiments/presets";
import { parseArm, VERSION } from "../experiments/parse-arm";
import { examples, FROM, JSON_RESULT, positive, PROJECT, SITE, SWARM, TO, whole } from "./options";

const collect = (value: string, earlier: string[] = []) => [...earlier, value];

export function register(program: Command): void {
  program
    .command("experiment")
    .description(
      "test a swarm against a single agent, or one set-up against another, and wait for the result",
    )
    .argument("<tasks...>", "the tasks' keys; with several, each counts once")
    .requiredOption(...PROJECT)
    .requiredOption(...SWARM)
    .requiredOption("--model <model>", "provider:model, for the arms")
    .requiredOption("--trials <count>", "runs of each arm on each task", whole)
    .option("--judge <model>", "provider:model; repeat it for up to three judges", collect)
    .option("--phase <dir>", "with a review swarm, review this phase alone")
    .option("--item <text>", "for a stage with each: items; give it once for each", collect)
    .addOption(new Option("--preset <name>", "the arms").choices(PRESET_NAMES).default("swarm-vs-single"))
    .option(
      "--against <rival>",
      "for versions, a version's number, or original for an edited preset; for models, the other model",
    )
    .addOption(
      new Option(
        "--arm <label,key=value,...>",
        "instead of a preset, once for each arm, the baseline last; keys: swarm, version, model, execution, depth, placement",
      )
        .argParser(parseArm)
        .conflicts(["preset", "against"]),
    )
    .addOption(
      new Option("--compare <arms>", "each arm with the baseline, or every two")
        .choices(["baseline", "all"])
        .default("baseline"),
    )
    .addOption(new Option("--depth <depth>", "by default the swarm's").choices(["focused", "deep"]))
    .addOption(
      new Option("--decided-by <what>", "what the test is run on")
        .choices(["models", "people", "recall"])
        .default("models"),
    )
    .option("--rubric <text>", "what judges look for")
    .option("--name <text>", "the experiment's name")
    .option(...SITE)
    .option(...FROM)
    .option(...TO)
    .option("--max-tokens <count>", "pause once this many tokens are used", whole)
    .option("--max-cost <dollars>", "pause once this much is spent", positive)
    .option("--dry-run", "print the estimate and what the plan can detect, and start nothing")
    .option(...JSON_RESULT)
    .addHelpText(
      "after",
      examples(
        "experiment T-1 --project cache --swarm research --model ollama:qwen3 --judge openai:gpt-5 --trials 20",
        "experiment T-1 --project cache --swarm audit --preset versions --against 3 --model ollama:qwen3 --decided-by people --trials 8",
        "experiment T-1 --project cache --swarm research --model ollama:qwen3 --arm deep,depth=deep --arm focused --judge openai:gpt-5 --trials 20",
      ),
    )
    .action(async (tasks, options, command: Command) => {
      const { preset, against, arm, decidedBy, judge } = options;
      if (arm?.length === 1) command.error("error: give --arm once for each of two or more arms");
      if (decidedBy === "models" && !judge)
        command.error("error: name a --judge, or use --decided-by people or recall");
      if (preset === "versions" && !VERSION.test(against ?? ""))
        command.error("error: --preset versions needs --against NUMBER, or original for an edited preset");
      if (preset === "models" && !against)
        command.error("error: --preset models needs --against provider:model");
      if (against && preset !== "versions" && preset !== "models")
        command.error("error: --against goes with --preset versions or models");
      await (await import("../experiments/experiment")).experimentCommand(tasks, options);
    });
}
