import { afterEach, expect, test, vi } from "vitest";
import { log } from "./log";

afterEach(() => vi.restoreAllMocks());

test("a log line is JSON, and holds no secret", () => {
  const write = vi.spyOn(process.stderr, "write").mockReturnValue(true);
  const cause = new Error(`postgresql://board:hunter2@db/board with ${process.env.SWARMBOARD_SECRET}`);
  const error = Object.assign(new Error("sent Bearer hunter3", { cause }), { request: { body: "hunter4" } });
  log.error("It failed\nbadly", { error, apiKey: "hunter5", run: 7 });

  const [[line]] = write.mock.calls;
  expect(line.trimEnd()).not.toMatch(new RegExp(`\n|hunter|${process.env.SWARMBOARD_SECRET}`));
  expect(JSON.parse(line)).toMatchObject({
    level: "error",
    message: "It failed\nbadly",
    run: 7,
    error: { cause: { message: "postgresql://board:[hidden]@db/board with [hidden]" } },
  });
});
