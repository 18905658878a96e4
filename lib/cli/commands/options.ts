import { InvalidArgumentError, type Command } from "commander";

export function positive(value: string): number {
  if (Number(value) > 0 && Number.isFinite(Number(value))) return Number(value);
  throw new InvalidArgumentError("It must be a number above 0.");
}

export function whole(value: string): number {
  if (/^[1-9]\d{0,8}$/.test(value)) return Number(value);
  throw new InvalidArgumentError("It must be a whole number above 0, in digits alone.");
}

/** An empty value is most often a shell variable that is not set. */
export function filled(text: string): string {
  if (!text.trim()) throw new InvalidArgumentError("It must not be empty.");
  return text;
}

export const PROJECT = ["--project <slug>", "the project's slug", filled] as const;
export const SWARM = [
  "--swarm <swarm>",
  "a swarm file, one of the project's swarms, or a preset: research, review",
  filled,
] as const;
export const SITE = [
  "--site <name>",
  "search and fetch only on this site and its subdomains; give it once for each",
  (name: string, earlier: string[] = []) => [...earlier, filled(name)],
] as const;
export const FROM = ["--from <day>", "use only pages published on this day (2024-01-31) or later"] as const;
export const TO = ["--to <day>", "use only pages published on this day or earlier"] as const;
export const JSON_RESULT = ["--json", "print the result as JSON"] as const;

/** --data is another way to say SWARMBOARD_DATA, which every process of the board then inherits. */
export const withData = (command: Command) =>
  command
    .option("--data <dir>", "the data folder (default: SWARMBOARD_DATA, or else your user's)", filled)
    .on("option:data", (dir: string) => void (process.env.SWARMBOARD_DATA = dir));

/** The end of a command's help. The program's name goes into each line, after a variable if it starts with one. */
export const examples = (...lines: string[]) =>
  ["\nExamples:", ...lines.map((line) => line.replace(/^(\w+=\S+ )?/, "  $1swarmboard "))].join("\n");
