import { expect, it } from "vitest";
import { progressOf } from "./record-kinds";

it.each([
  ["planned", "pending", "Planned"],
  ["started", "pending", "In progress"],
  ["started", "cancelled", "Closed, without a result here"],
])("calls an iteration that is %s, and %s in the plan, %s", (state, plannedStatus, words) =>
  expect(progressOf({ state, plannedStatus })).toBe(words),
);
