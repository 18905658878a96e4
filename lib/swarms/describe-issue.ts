import type { z } from "zod";
import { explainIssue } from "@/lib/core/api/explain-issue";

/** `explainIssue`, with advice for someone who types a swarm file. Pass it to a parse as its `error`. */
export function explainSwarmIssue(issue: z.core.$ZodRawIssue): string {
  if (issue.code === "unrecognized_keys" || issue.code === "invalid_key")
    return "is not a key that a swarm has here";
  if (issue.code === "invalid_type" && issue.expected === "string" && issue.input !== undefined)
    return `${explainIssue(issue)}; put it in quotes`;
  // Past 2^53 the validator names that bound before the field's own.
  if (issue.code === "too_big" && issue.origin === "int") return "is too large";
  if (issue.code === "too_small" && issue.origin === "int") return "is too small";
  return explainIssue(issue);
}

export function describeIssue({ path, message }: z.core.$ZodIssue): string {
  const field = path.map((step) => (typeof step === "number" ? `[${step}]` : `.${String(step)}`)).join("");
  return `${field.slice(1)} ${message}.`;
}
