import { expect, test } from "vitest";
import { AppError } from "@/lib/core/errors";
import { withoutLostData } from "./out-of-reach";

test.each([
  ["not_found", undefined],
  ["forbidden", undefined],
  ["unauthenticated", undefined],
  ["unavailable", "Private"],
])("after a refresh that fails as %s, the data is %s", (code, data) => {
  expect(withoutLostData({ data: "Private", error: new AppError(code, "No") }).data).toBe(data);
});
