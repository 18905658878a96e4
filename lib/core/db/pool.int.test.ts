import { expect, onTestFinished, test, vi } from "vitest";
import { useDatabase } from "@/lib/testing/database";
import { projectWithTask } from "@/lib/testing/runs";
import { db, transaction } from "./client";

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
  await expect(transaction(() => db().$queryRaw`SELECT 1 / 0`)).rejects.toThrow("division by zero");
  expect(await transaction(() => db().$queryRaw`SELECT 1 AS one`)).toEqual([{ one: 1 }]);
});
