import type pg from "pg";
import { AppError } from "../errors";
import { readMigrations, type Migration } from "./migrations";

type AppliedMigration = Omit<Migration, "sql">;

export async function appliedMigrations(client: pg.Client): Promise<AppliedMigration[]> {
  const { rows } = await client.query("SELECT 1 WHERE to_regclass('_prisma_migrations') IS NOT NULL");
  if (!rows.length) return [];
  const history = await client.query<AppliedMigration>(
    `SELECT migration_name AS name, checksum FROM _prisma_migrations ORDER BY migration_name COLLATE "C"`,
  );
  return history.rows;
}

/** What is still to apply. Refuses a history that this release does not know. */
export function pendingMigrations(applied: AppliedMigration[], migrations = readMigrations()): Migration[] {
  for (const { name, checksum } of applied) {
    const known = migrations.find((migration) => migration.name === name);
    if (!known)
      throw new AppError(
        "conflict",
        `This data was written by a newer release of swarmboard (migration ${name}). Nothing was changed. Upgrade swarmboard.`,
      );
    if (known.checksum !== checksum)
      throw new AppError("conflict", `The migration ${name} was edited after it was applied to this data.`);
  }
  return migrations.filter(({ name }) => !applied.some((migration) => migration.name === name));
}
