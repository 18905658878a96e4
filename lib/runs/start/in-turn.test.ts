import { AsyncLocalStorage } from "node:async_hooks";
import { availableParallelism } from "node:os";
import { expect, test } from "vitest";
import { inTurn } from "./in-turn";

const many = Array.from({ length: availableParallelism() + 1 }, (_, index) => index);

test("each start keeps its caller's context, and its own result or failure", async () => {
  const caller = new AsyncLocalStorage();
  const start = async () => (caller.getStore() % 2 ? Promise.reject(caller.getStore()) : caller.getStore());
  const outcomes = await Promise.allSettled(many.map((index) => caller.run(index, () => inTurn(start))));
  expect(outcomes).toEqual(
    many.map((index) =>
      index % 2 ? { status: "rejected", reason: index } : { status: "fulfilled", value: index },
    ),
  );
});

test("starts that never end hold up no other", async () => {
  many.forEach(() => void inTurn(() => new Promise(() => {})));
  expect(await inTurn(async () => "started")).toBe("started");
});
