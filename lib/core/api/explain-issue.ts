import type { z } from "zod";

type Issue = z.core.$ZodRawIssue | z.core.$ZodIssue;

const ANY_OF = new Intl.ListFormat("en-GB", { type: "disjunction" });

const TYPES: Record<string, string> = {
  string: "text",
  number: "a number",
  int: "a whole number",
  boolean: "true or false",
  array: "a list",
  object: "a set of keys",
  record: "a set of keys",
};

const FORMATS: Record<string, string> = {
  email: "an email address",
  url: "a web address, such as https://example.com",
  date: "a date, such as 2030-01-31",
  datetime: "a date and time, such as 2030-01-31T09:00:00Z",
};

const UNITS: Record<string, [one: string, several: string]> = {
  string: ["character", "characters"],
  array: ["entry", "entries"],
};

/** What is wrong with a value, in plain words that follow its name: "must be a whole number". */
export function explainIssue(issue: Issue): string {
  switch (issue.code) {
    case "invalid_type":
      return issue.input === undefined ? "is missing" : `must be ${TYPES[issue.expected] ?? issue.expected}`;
    case "invalid_value":
      return `must be ${ANY_OF.format(issue.values.map(String))}`;
    case "invalid_format":
      return FORMATS[issue.format] ? `must be ${FORMATS[issue.format]}` : "is not written as it should be";
    case "too_big":
      return explainLimit(issue.origin, issue.inclusive === false ? "below" : "at most", issue.maximum);
    case "too_small":
      return issue.origin in UNITS && issue.minimum === 1
        ? "must not be empty"
        : explainLimit(issue.origin, issue.inclusive === false ? "above" : "at least", issue.minimum);
    case "unrecognized_keys":
      return `has no key ${issue.keys.join(" or ")}`;
    default:
      return "is not one of the values that it can take";
  }
}

function explainLimit(origin: string, bound: string, limit: number | bigint): string {
  const unit = UNITS[origin]?.[limit === 1 ? 0 : 1];
  const amount = `${bound} ${limit.toLocaleString("en")}`;
  return unit ? `must have ${amount} ${unit}` : `must be ${amount}`;
}
