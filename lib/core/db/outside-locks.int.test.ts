import { expect, test } from "vitest";
import { useDatabase } from "@/lib/testing/database";
import { db, isInTransaction, transaction } from "./client";
import { orUndo, outsideLocks, restartableTransaction } from "./outside-locks";
import { post } from "./sql";

useDatabase();

/** Stores a row and then does slow work. Returns, for each time that it was done, whether a transaction was open. */
async function saveAndWork(within, key, nameOfWork = () => key) {
  const times = [];
  await within(async () => {
    await db().setting.create({ data: { key, value: 1 } });
    const value = await outsideLocks([nameOfWork()], async () => {
      times.push(isInTransaction());
      return 2;
    });
    await db().setting.update({ where: { key }, data: { value } });
  });
  expect(await db().setting.findUnique({ where: { key } })).toEqual({ key, value: 2 });
  return times;
}

test("slow work is done once, between two tries of the transaction", async () => {
  expect(await saveAndWork(restartableTransaction, "once")).toEqual([false]);
});

test("a failure of the work is thrown where it was asked for", async () => {
  const refuse = () => Promise.reject(new RangeError("Refused"));
  const caught = await restartableTransaction(() =>
    outsideLocks("refused", refuse).catch((error) => {
      if (!(error instanceof RangeError)) throw error;
      return isInTransaction();
    }),
  );
  expect(caught).toBe(true);
});

test("a transaction ends even if it asks for other work at each try", async () => {
  let tries = 0;
  expect((await saveAndWork(restartableTransaction, "changing", () => `${tries++}`)).at(-1)).toBe(true);
});

test("a transaction that has not said that it may start again never does", async () => {
  const nested = (work) => transaction(() => restartableTransaction(work));
  expect(await saveAndWork(nested, "nested")).toEqual([true]);
});

test.each([
  ["last", async () => {}],
  ["not last", () => db().setting.count()],
])("a part whose posted statement fails, and is its %s, is undone alone", async (name, next) => {
  const store = (key) => db().setting.create({ data: { key: `${name}: ${key}`, value: 1 } });
  const outcome = await transaction(async () => {
    await store("kept");
    const part = () =>
      store("undone")
        .then(() => post`SELECT 1 / ${0}::int`)
        .then(next);
    return orUndo(part, (error) => error.message);
  });
  expect(outcome).toBe("division by zero");
  const stored = await db().setting.findMany({ where: { key: { startsWith: `${name}:` } } });
  expect(stored.map(({ key }) => key)).toEqual([`${name}: kept`]);
});
