import fs from "node:fs";
import { expect, onTestFinished, test, vi } from "vitest";
import { printJson } from "./output";
import { createProgram } from "./program";

/** Parses a command line as the program does, and runs nothing. */
function parse(line: string) {
  const program = createProgram().configureOutput({ writeErr() {} });
  for (const command of program.commands) command.configureOutput({ writeErr() {} }).action(() => {});
  const words = line.replace(/ [#>&|].*/, "").match(/"[^"]*"|\S+/g) ?? [];
  program.parse(
    words.map((word) => word.replaceAll('"', "")),
    { from: "user" },
  );
}

const commandLinesIn = (text: string) => text.match(/(?<=^ *(?:\w+=\S+ )?swarmboard ).+/gm) ?? [];

test("every command's help has examples, which the program accepts", () => {
  const program = createProgram();
  for (const command of [program, ...program.commands]) {
    let help = "";
    command.configureOutput({ writeOut: (text) => void (help += text) }).outputHelp();
    const lines = commandLinesIn(help);
    expect(lines, command.name()).not.toEqual([]);
    for (const line of lines) expect(() => parse(line), line).not.toThrow();
  }
});

test("the program accepts every command line in the manual", () => {
  const pages = fs.readdirSync("docs").filter((name) => name.endsWith(".md"));
  const lines = pages
    .flatMap((page) => fs.readFileSync(`docs/${page}`, "utf8").match(/```sh[^]*?```/g) ?? [])
    .flatMap(commandLinesIn);
  expect(lines).not.toEqual([]);
  for (const line of lines) expect(() => parse(line), line).not.toThrow();
});

test.each(['cancel ""', 'report --project ""', 'bundle research --platform codex --out ""'])(
  "a variable that is not set is a usage error: %s",
  (line) => expect(() => parse(line)).toThrow("must not be empty"),
);

test("JSON keeps a control character, as an escape that no terminal acts on", () => {
  const write = vi.spyOn(process.stdout, "write").mockReturnValue(true);
  onTestFinished(() => write.mockRestore());
  printJson("\x1b\x9b");
  expect(write).toHaveBeenCalledWith('"\\u001b\\u009b"\n');
});
