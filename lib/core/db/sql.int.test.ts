import { AsyncResource } from "node:async_hooks";
import { expect, test, vi } from "vitest";
import { useDatabase } from "@/lib/testing/database";
import { db, transaction } from "./client";
import { execute, query, queryOne } from "./sql";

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
