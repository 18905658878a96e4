import { expect, test } from "vitest";
import { useDatabase } from "@/lib/testing/database";
import { db, isInTransaction, transaction } from "./client";
import { parseOutsideLocks, restartableTransaction } from "./outside-locks";

useDatabase();

const LONG = "word ".repeat(1000);

/** Stores a row and then parses. Returns, for each time that it parsed, whether a transaction was open. */
async function saveAndParse(within, key, text) {
  const parsings = [];
  await within(async () => {
    await db().setting.create({ data: { key, value: 1 } });
    const { length } = parseOutsideLocks(key, text, () => {
      parsings.push(isInTransaction());
      return { length: text.length };
    });
    await db().setting.update({ where: { key }, data: { value: length } });
  });
  expect(await db().setting.findUnique({ where: { key } })).toEqual({ key, value: text.length });
  return parsings;
}

test("a long text is parsed once, between two tries of the transaction", async () => {
  expect(await saveAndParse(restartableTransaction, "long", LONG)).toEqual([false]);
});

test("a text that was parsed ahead is not parsed again", async () => {
  parseOutsideLocks("ahead", LONG, () => ({ length: LONG.length }));
  expect(await saveAndParse(restartableTransaction, "ahead", LONG)).toEqual([]);
});

test("a transaction that has not said that it may start again never does", async () => {
  const nested = (work) => transaction(() => restartableTransaction(work));
  expect(await saveAndParse(nested, "nested", LONG)).toEqual([true]);
});
