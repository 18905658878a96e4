import { spawn } from "node:child_process";
import { once } from "node:events";
import { startPostgres } from "@/lib/testing/postgres-server";

const postgres = await startPostgres();
const args = ["node_modules/vitest/vitest.mjs", "run", "--project", "integration*", ...process.argv.slice(2)];
const tests = spawn(process.execPath, args, {
  stdio: "inherit",
  env: { ...process.env, TEST_DATABASE_URL: postgres.url },
});
const [code] = await once(tests, "exit");
await postgres.close();
process.exitCode = code ?? 1;
