import { InvalidArgumentError, type Command } from "commander";
import { examples, filled, withData } from "./options";

function port(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > 65_535)
    throw new InvalidArgumentError("A port is a whole number up to 65535.");
  return Number(text);
}

const withAddress = (command: Command) =>
  withData(command)
    .option("--port <number>", "the port to listen on; 0 takes a free one", port, 3000)
    .option(
      "--host <address>",
      "the address to listen on; 0.0.0.0 lets other machines in",
      filled,
      "127.0.0.1",
    )
    .option("--no-open", "do not open the set-up link in a browser");

export function register(program: Command): void {
  withAddress(program.command("serve"))
    .description("start the board: the web app, a worker and, without DATABASE_URL, the embedded database")
    .addHelpText(
      "after",
      examples(
        "serve",
        "serve --host 0.0.0.0 --port 8080 --data /srv/swarmboard",
        "DATABASE_URL=postgresql://board@db/board serve",
      ),
    )
    .action(async (options) => (await import("../server/serve")).serve(options));

  withAddress(program.command("web"))
    .description("start the web app alone, on DATABASE_URL")
    .addHelpText("after", examples("DATABASE_URL=postgresql://board@db/board web --host 0.0.0.0"))
    .action(async (options) => (await import("../server/serve")).web(options));

  withData(program.command("worker"))
    .description("start a worker alone, on DATABASE_URL")
    .addHelpText("after", examples("DATABASE_URL=postgresql://board@db/board worker"))
    .action(async () => (await import("../server/serve")).worker());

  withData(program.command("backup"))
    .description("write the whole board to one file, also while it is running")
    .argument("[path]", "the file to write, or a folder to write it in (default: this folder)")
    .addHelpText("after", examples("backup ~/backups/"))
    .action(async (path) => (await import("../server/backup")).backup(path));

  withData(program.command("restore"))
    .description("load a backup into a new data folder, or into an empty database at DATABASE_URL")
    .argument("<file>", "what `swarmboard backup` wrote")
    .option("--check", "only check that the file is whole and that this release can restore it")
    .addHelpText(
      "after",
      examples(
        "restore board.jsonl.gz --data ./restored",
        "DATABASE_URL=postgresql://board@db/board restore board.jsonl.gz",
      ),
    )
    .action(async (file, options) => (await import("../server/backup")).restore(file, options));

  withData(program.command("doctor"))
    .description("check the settings, the data folder, the database, the providers and the coding agents")
    .option("--json", "print the checks as JSON")
    .addHelpText("after", examples("doctor", "doctor --data /srv/swarmboard --json"))
    .action(async (options) => (await import("../server/doctor")).doctor(options));

  withData(program.command("reset-password"))
    .argument("<email>", "the address with which the person signs in")
    .description("print a single-use link to choose a new password; run it on the server, as when locked out")
    .addHelpText(
      "after",
      examples("reset-password you@example.com", "reset-password you@example.com --data /srv/swarmboard"),
    )
    .action(async (email: string) => (await import("../reset-password")).printResetLink(email));
}
