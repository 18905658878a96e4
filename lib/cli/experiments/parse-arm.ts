import { InvalidArgumentError } from "commander";
import { ORIGINAL, type Arm } from "@/lib/experiments/plan";

export const VERSION = /^([1-9]\d{0,8}|original)$/;

export const versionOf = (text?: string) => (text === "original" ? ORIGINAL : Number(text));

const VALUES = new Map<string, [pattern: RegExp, wanted: string]>([
  ["swarm", [/./, "a swarm"]],
  ["version", [VERSION, "a version's number, or original"]],
  ["model", [/./, "provider:model"]],
  ["execution", [/^(multi|single)$/, "multi or single"]],
  ["depth", [/^(focused|deep)$/, "focused or deep"]],
  ["placement", [/^(system|message)$/, "system or message"]],
]);

/** What an arm has of its own. The rest comes from --swarm, --model and --depth. */
export type ArmChoice = Pick<Arm, "label" | "execution"> & Partial<Omit<Arm, "swarmSource">>;

/** Reads `LABEL,key=value,…`, and adds it to the arms before it. */
export function parseArm(text: string, earlier: ArmChoice[] = []): ArmChoice[] {
  const [label = "", ...pairs] = text.split(",").map((part) => part.trim());
  if (!label || label.includes("=")) throw new InvalidArgumentError("It must start with the arm's label.");
  const { version, ...fields } = Object.fromEntries(pairs.map(parsePair));
  return [
    ...earlier,
    { label, execution: "multi", ...fields, ...(version && { swarmVersion: versionOf(version) }) },
  ];
}

function parsePair(pair: string): [string, string] {
  const [key = "", value = ""] = pair.split(/\s*=\s*(.*)/);
  const [pattern, wanted] = VALUES.get(key) ?? [];
  if (!pattern)
    throw new InvalidArgumentError(`An arm has no "${key}". It takes ${[...VALUES.keys()].join(", ")}.`);
  if (!pattern.test(value)) throw new InvalidArgumentError(`Its ${key} must be ${wanted}.`);
  return [key, value];
}
