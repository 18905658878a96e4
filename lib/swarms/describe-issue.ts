import type { z } from "zod";

const TYPES: Record<string, string> = {
  string: "text; put it in quotes",
  number: "a number",
  int: "a whole number",
  array: "a list",
  object: "a set of keys",
  record: "a set of keys",
};

/** What is wrong with a value, in words that follow its name: "must be a list". */
export function complaintOf(issue: z.core.$ZodIssue): string {
  if (issue.code === "unrecognized_keys" || issue.code === "invalid_key")
    return "is not a key that a swarm has here";
  if (issue.code === "invalid_type")
    return issue.input === undefined ? "is missing" : `must be ${TYPES[issue.expected] ?? issue.expected}`;
  if (issue.code === "invalid_value") return `must be ${issue.values.map(String).join(" or ")}`;
  if (issue.code === "too_big" && issue.origin === "array")
    return `must have at most ${issue.maximum} entries`;
  // Past 2^53 the validator names that bound before the field's own.
  if (issue.code === "too_big" && issue.origin === "int") return "is too large";
  if (issue.code === "too_small" && issue.origin === "int") return "is too small";
  if (issue.code === "too_big" && issue.origin === "number") return `must be at most ${issue.maximum}`;
  if (issue.code === "too_small" && issue.origin === "number")
    return `must be ${issue.inclusive ? "at least" : "above"} ${issue.minimum}`;
  return issue.message;
}

export function describeIssue(issue: z.core.$ZodIssue): string {
  const field = issue.path
    .map((step) => (typeof step === "number" ? `[${step}]` : `.${String(step)}`))
    .join("");
  return `${field.slice(1)} ${complaintOf(issue)}.`;
}
