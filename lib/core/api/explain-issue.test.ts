import { expect, test } from "vitest";
import { z } from "zod";
import { explainIssue } from "./explain-issue";

test.each([
  [z.int(), 1.5, "must be a whole number"],
  [z.number(), null, "must be a number"],
  [z.string(), undefined, "is missing"],
  [z.string().min(1), "", "must not be empty"],
  [z.string().max(1000), "x".repeat(1001), "must have at most 1,000 characters"],
  [z.array(z.string()).max(1), ["a", "b"], "must have at most 1 entry"],
  [z.int().min(2), 1, "must be at least 2"],
  [z.number().positive(), 0, "must be above 0"],
  [z.enum(["a", "b"]), "c", "must be a or b"],
  [z.email(), "nobody", "must be an email address"],
  [z.string().min(1, "Give it a name."), "", "Give it a name."],
])("a bad value is explained in plain words (%#)", (schema, value, words) => {
  expect(schema.safeParse(value, { error: explainIssue }).error?.issues[0].message).toBe(words);
});
