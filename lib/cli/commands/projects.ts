import { InvalidArgumentError, Option, type Command } from "commander";
import { examples, filled, JSON_RESULT, PROJECT } from "./options";

function briefFile(name: string): string {
  if (/[^/\\]\.(?:md|html|docx)$/i.test(name)) return name;
  throw new InvalidArgumentError("Its name must end in .md, .html or .docx, which says the format.");
}

export function register(program: Command): void {
  program
    .command("import")
    .description("import a TFW folder or zip; newer work on the board is kept")
    .argument("<dir>", "a project's folder, one task's folder, or a zip of either", filled)
    .requiredOption("--project <slug>", "the project, which is created if need be", filled)
    .option("--force", "replace newer work too; it stays in each file's history")
    .option("--sources", "add the PDF, Office, CSV and HTML files in a task's folder as its sources")
    .option(...JSON_RESULT)
    .addHelpText("after", examples("import ./my-project --project my-project"))
    .action(async (dir, options) => (await import("../projects/import")).importCommand(dir, options));

  program
    .command("export")
    .description("write a project out as a TFW folder")
    .requiredOption(...PROJECT)
    .requiredOption("--out <dir>", "the folder to write into", filled)
    .option("--force", "overwrite files that differ")
    .option(...JSON_RESULT)
    .addHelpText("after", examples("export --project my-project --out ./copy"))
    .action(async (options) => (await import("../projects/export")).exportCommand(options));

  program
    .command("report")
    .description("print a project's hypotheses, verdicts and iterations")
    .requiredOption(...PROJECT)
    .option(...JSON_RESULT)
    .addHelpText("after", examples("report --project example --json"))
    .action(async (options) => (await import("../projects/report")).reportCommand(options));

  program
    .command("brief")
    .description("write a task's brief: its decision or answer with the evidence, for a stranger to read")
    .argument("<task>", "the task's key", filled)
    .requiredOption(...PROJECT)
    .requiredOption("--out <file>", "a .md, .html or .docx file, which is replaced if it exists", briefFile)
    .addHelpText("after", examples("brief SWARM-1 --project example --out brief.docx"))
    .action(async (task, options) => (await import("../projects/brief")).briefCommand(task, options));

  program
    .command("sync")
    .description("keep a checkout and the board in step, both ways")
    .argument("<dir>", "the checkout", filled)
    .argument("[paths...]", "with --keep, the conflicts to settle; by default all")
    .option("--project <slug>", "needed the first time; the project is created if need be", filled)
    .addOption(new Option("--watch", "go on until stopped").conflicts("keep"))
    .addOption(new Option("--keep <side>", "settle conflicts for one side").choices(["local", "board"]))
    .option("--yes", "go on though the branch has changed or many files have vanished")
    .option(...JSON_RESULT)
    .addHelpText(
      "after",
      examples(
        "sync ./my-project --project my-project",
        "sync ./my-project --watch",
        "sync ./my-project --keep local tasks/T-1/RES.md",
      ),
    )
    .action(async (dir, paths, options) =>
      (await import("../projects/sync")).syncCommand(dir, paths, options),
    );
}
