import { expect, onTestFinished, test, vi } from "vitest";
import { parse } from "@/lib/testing/command-line";
import { printJson } from "./output";
import { createProgram } from "./program";

test("every command's help has examples, which the program accepts", () => {
  const program = createProgram();
  for (const command of [program, ...program.commands]) {
    let help = "";
    command.configureOutput({ writeOut: (text) => void (help += text) }).outputHelp();
    const lines = help.match(/(?<=^ *(?:\w+=\S+ )?swarmboard ).+/gm) ?? [];
    expect(lines, command.name()).not.toEqual([]);
    for (const line of lines) expect(() => parse(line), line).not.toThrow();
  }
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
