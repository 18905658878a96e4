import { existsSync } from "node:fs";
import path from "node:path";

export const databaseFolder = (dataDir: string) => path.join(dataDir, "database");

export const lockFolder = (dataDir: string) => path.join(dataDir, "lock");

export const hasDatabase = (dataDir: string) => existsSync(databaseFolder(dataDir));
