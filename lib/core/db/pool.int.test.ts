import { expect, onTestFinished, test, vi } from "vitest";
import { useDatabase } from "@/lib/testing/database";
import { projectWithTask } from "@/lib/testing/runs";
import { db, transaction } from "./client";
import { query } from "./sql";

useDatabase();

test("a transaction loads several relations without a warning from pg", async () => {
  const warn = vi.spyOn(process, "emitWarning");
  onTestFinished(() => warn.mockRestore());
  const { id } = await projectWithTask();
  const include = { documents: true, runs: true, threads: true };
  expect(await transaction(() => db().task.findMany({ where: { projectId: id }, include }))).toHaveLength(1);
  expect(warn).not.toHaveBeenCalled();
});

test("a query that fails does not hold up the next on its connection", async () => {
  await expect(transaction(() => query`SELECT 1 / 0`)).rejects.toThrow("division by zero");
  expect(await transaction(() => query`SELECT 1 AS one`)).toEqual([{ one: 1 }]);
});

test.runIf(process.env.TEST_DATABASE_URL)(
  "a server prepares small statements, and plans bulk ones anew",
  async () => {
    const prepared = await transaction(async () => {
      await query`SELECT cardinality(${[1, 2]}::int[]) AS few`;
      await query`SELECT cardinality(${Array(500).fill(1)}::int[]) AS many`;
      return query`SELECT statement FROM pg_prepared_statements WHERE statement LIKE '%cardinality%'`;
    });
    expect(prepared).toEqual([{ statement: expect.stringContaining("few") }]);
  },
);
