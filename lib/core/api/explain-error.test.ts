import { expect, test, vi } from "vitest";
import { log } from "../log";
import { explainError } from "./explain-error";

test.each([
  ["Transaction API error: Unable to start a transaction in the given time.", "busy"],
  ["timeout exceeded when trying to connect", "busy"],
  ["A query cannot be executed on an expired transaction.", "busy"],
  ["sorry, too many clients already", "busy"],
  ["connect ECONNREFUSED 127.0.0.1:5432", "cannot be reached"],
  ["Connection terminated due to connection timeout", "cannot be reached"],
])("%s: %s", (cause, told) => {
  const logged = vi.spyOn(log, "error").mockImplementation(() => {});
  const { code, message } = explainError(new Error(cause));
  logged.mockRestore();
  expect(code).toBe("unavailable");
  expect(message).toContain(told);
});
