import { expect, test } from "vitest";
import { databaseUrl } from "./client";
import { query } from "./sql";
import { useDatabase } from "@/lib/testing/database";
import { migrate } from "./migrate";
import { readMigrations } from "./migrations";

useDatabase();

const released = readMigrations();
const migration = (name, sql) => ({ name: `9999_${name}`, sql, checksum: name });
const first = migration("first", "CREATE TABLE first (n int)");

test("when one migration fails, none is applied", async () => {
  const broken = migration("second", "CREATE TABLE");
  await expect(migrate(databaseUrl(), [...released, first, broken])).rejects.toThrow("9999_second failed");
  expect(await query`SELECT to_regclass('first')::text AS found`).toEqual([{ found: null }]);
});

test("servers that start together apply a migration once", async () => {
  const applied = await Promise.all([1, 2, 3].map(() => migrate(databaseUrl(), [...released, first])));
  expect(applied.flat()).toEqual(["9999_first"]);
});

test("data from a newer release, or from an edited migration, is refused", async () => {
  await migrate(databaseUrl(), [...released, first]);
  await expect(migrate(databaseUrl())).rejects.toThrow("written by a newer release");
  await expect(migrate(databaseUrl(), [...released, { ...first, checksum: "other" }])).rejects.toThrow(
    "edited",
  );
});
