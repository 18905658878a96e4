import { createProgram } from "@/lib/cli/program";

/** A command line's arguments, up to a comment, a redirection, a pipe or `&`. */
export const wordsOf = (line: string) =>
  (line.replace(/ [#>&|].*/, "").match(/"[^"]*"|\S+/g) ?? []).map((word) => word.replaceAll('"', ""));

/** Parses a command line as the program does, and runs nothing. */
export function parse(line: string): void {
  const program = createProgram().configureOutput({ writeErr() {} });
  for (const command of program.commands.flatMap((one) => [one, ...one.commands]))
    command.configureOutput({ writeErr() {} }).action(() => {});
  program.parse(wordsOf(line), { from: "user" });
}
