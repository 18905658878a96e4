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

  program
    .command("verify")
    .description("check every citation in a project folder or a task folder against its source")
    .argument("<path>", "a folder")
    .option("--json", "print every citation as JSON")
    .addHelpText("after", examples("verify ./my-project", "verify tasks/T-1__cache --json"))
    .action(async (target, options) => (await import("../verify")).verify(target, options));

  program
    .command("extract")
    .description("print the Markdown that a source made of a file would hold")
    .argument("<file>", "a PDF, Word, PowerPoint, Excel, CSV, HTML, Markdown or text file")
    .option("--json", "print the title, the text and the warnings as JSON")
    .addHelpText("after", examples("extract report.pdf", "extract prices.xlsx --json"))
    .action(async (file, options) => (await import("../extract")).extract(file, options));
}
