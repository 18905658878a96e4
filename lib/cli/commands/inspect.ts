import type { Command } from "commander";
import { examples } from "./options";

export function register(program: Command): void {
  program
    .command("inspect")
    .description("read a project folder, a task folder or one document")
    .argument("<path>", "a folder or a file")
    .option("--json", "print the whole report as JSON")
    .addHelpText(
      "after",
      examples("inspect ./my-project", "inspect tasks/T-1__cache/research/iter1/RES.md --json"),
    )
    .action(async (target, options) => (await import("../inspect")).inspect(target, options));
}
