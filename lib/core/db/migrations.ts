import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { env } from "../env";

export interface Migration {
  name: string;
  sql: string;
  checksum: string;
}

const migrationsFolder = () => path.join(env.packageRoot(), "prisma", "migrations");

/** This release's migrations, oldest first. */
export function readMigrations(): Migration[] {
  return readdirSync(migrationsFolder())
    .filter((name) => /^\d/.test(name))
    .sort()
    .map((name) => {
      // Git may have checked the file out with other line ends.
      const sql = readFileSync(path.join(migrationsFolder(), name, "migration.sql"), "utf8").replaceAll(
        "\r\n",
        "\n",
      );
      return { name, sql, checksum: createHash("sha256").update(sql).digest("hex") };
    });
}
