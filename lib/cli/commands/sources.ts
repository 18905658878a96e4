import type { Command } from "commander";
import { examples, filled, JSON_RESULT, PROJECT } from "./options";

export function register(program: Command): void {
  const source = program
    .command("source")
    .description("add, list and refresh a task's sources")
    .addHelpText("after", examples("source add T-1 report.pdf --project my-project"));

  source
    .command("add")
    .description("add files and web pages; one that cannot be read does not stop the others")
    .argument("<task>", "the task's key", filled)
    .argument("<files-or-addresses...>", "PDF, Word, PowerPoint, Excel, CSV, HTML, Markdown or text")
    .requiredOption(...PROJECT)
    .option("--title <text>", "for one source, in place of the title that is found in it", filled)
    .option("--replace <id>", "the source of which this is a newer version, such as S3", filled)
    .option(...JSON_RESULT)
    .addHelpText(
      "after",
      examples(
        "source add T-1 report.pdf sales.csv https://example.com/study --project my-project",
        "source add T-1 report-final.pdf --replace S1 --project my-project",
      ),
    )
    .action(async (task, originals, options, command: Command) => {
      if (originals.length > 1 && (options.title || options.replace))
        command.error("error: --title and --replace take one file or address");
      return (await import("../sources/add")).addCommand(task, originals, options);
    });

  source
    .command("list")
    .description("list a task's sources")
    .argument("<task>", "the task's key", filled)
    .requiredOption(...PROJECT)
    .option(...JSON_RESULT)
    .addHelpText("after", examples("source list T-1 --project my-project"))
    .action(async (task, options) => (await import("../sources/list")).listCommand(task, options));

  source
    .command("refresh")
    .description("fetch a task's web sources again; a page that fails keeps its stored copy")
    .argument("<task>", "the task's key", filled)
    .argument("[ids...]", "by default all")
    .requiredOption(...PROJECT)
    .option("--force", "store a page even if it looks like an error or a sign-in page")
    .option(...JSON_RESULT)
    .addHelpText(
      "after",
      examples(
        "source refresh T-1 --project my-project",
        "source refresh T-1 S2 --force --project my-project",
      ),
    )
    .action(async (task, ids, options) =>
      (await import("../sources/refresh")).refreshCommand(task, ids, options),
    );
}
