import { AsyncResource } from "node:async_hooks";
import { expect, test, vi } from "vitest";
import { useDatabase } from "@/lib/testing/database";
import { db, transaction, withoutDatabase } from "./client";
import { execute, post, query, queryOne } from "./sql";

useDatabase();

const setting = (key) => execute`INSERT INTO "Setting" (key, value) VALUES (${key}, '1')`;
const isStored = async (key) => !!(await db().setting.count({ where: { key } }));

test("times go in and come out as Prisma has them, whatever the process's zone", async () => {
  vi.stubEnv("TZ", "Asia/Tokyo");
  const createdAt = new Date("2030-01-02T03:04:05.678Z");
  expect(createdAt.getHours()).toBe(12);
  await db().receipt.create({ data: { id: "timed", createdAt } });
  const found = await query`
    SELECT "createdAt" FROM "Receipt" WHERE "createdAt" = ${createdAt} AND "createdAt" = ANY(${[createdAt]})`;
  expect(found).toEqual([{ createdAt }]);
  vi.unstubAllEnvs();
});

test("a statement is part of the open transaction, and is undone with it", async () => {
  const failing = transaction(async () => {
    await setting("undone");
    expect(await isStored("undone")).toBe(true);
    throw new Error("No");
  });
  await expect(failing).rejects.toThrow("No");
  expect(await isStored("undone")).toBe(false);
});

test("a statement that comes after its transaction has ended is refused", async () => {
  const late = await transaction(async () => AsyncResource.bind(() => setting("late")));
  await transaction(() => expect(late()).rejects.toThrow("ended or expired transaction"));
  expect(await isStored("late")).toBe(false);
});

test("a transaction keeps its connection when Prisma opens another for other callers in the same tick", async () => {
  const find = (id) => db().receipt.findUnique({ where: { id, createdAt: { gt: new Date(0) } } });
  const others = AsyncResource.bind(() => Promise.all([find("one"), find("two")]));
  const transactionId = () => queryOne`SELECT pg_current_xact_id()::text`;
  // So that the pool has a second connection at hand.
  await Promise.all([transaction(transactionId), transaction(transactionId)]);
  let othersDone;
  await transaction(async () => {
    const before = await transactionId();
    const own = find("own").then();
    othersDone = others();
    await own;
    await find("own");
    expect(await transactionId()).toEqual(before);
  });
  expect(await othersDone).toEqual([null, null]);
});

test.each([
  ["is the last", async () => {}],
  ["is followed by another", () => setting("later")],
])("a posted statement that fails and %s ends its transaction with its own error", async (_, next) => {
  const failing = transaction(async () => {
    await setting("before");
    await post`SELECT 1 / ${0}::int`;
    await next();
  });
  await expect(failing).rejects.toThrow("division by zero");
  expect(await isStored("before")).toBe(false);
});

test.each([
  ["SQL", () => setting("refused")],
  ["Prisma", async () => db().setting.create({ data: { key: "refused", value: "1" } })],
  ["a transaction", () => transaction(() => setting("refused"))],
  ["SQL, and catches the refusal", () => setting("refused").catch(() => "caught")],
])("work without the database gives nothing and stores nothing if it uses %s", async (_, work) => {
  expect(await withoutDatabase(work)).toBeUndefined();
  expect(await isStored("refused")).toBe(false);
});

test("work without the database gives its own result or error", async () => {
  expect(await withoutDatabase(async () => 1)).toBe(1);
  await expect(withoutDatabase(() => Promise.reject(new Error("No")))).rejects.toThrow("No");
});
