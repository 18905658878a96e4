import os from "node:os";
import { defineConfig, type TestUserConfig } from "vitest/config";

const INTEGRATION = "lib/**/*.int.test.ts";
const REAL_CLIS = "lib/**/*.clis.test.ts";
const REAL_SERVERS = "lib/**/*.servers.test.ts";

/** Integration tests that replace or reload modules, so that each needs a process of its own. */
const ISOLATED = ["lib/runs/tools/web/given-addresses.int.test.ts", "lib/server/api/access.int.test.ts"];

const EVERYDAY: TestUserConfig[] = [
  {
    name: "unit",
    include: ["{lib,components}/**/*.test.{ts,tsx}"],
    exclude: [INTEGRATION, REAL_CLIS, REAL_SERVERS],
  },
  {
    name: "integration",
    include: [INTEGRATION],
    exclude: ISOLATED,
    // Loading the whole server takes longer than most files' tests, so a worker keeps it from file to file.
    isolate: false,
    setupFiles: "lib/testing/restore-process.ts",
  },
  { name: "isolated", include: ISOLATED },
];

/** By --mode. These need large downloads or other programs. */
const ON_REQUEST: Record<string, TestUserConfig[]> = {
  clis: [{ name: "clis", include: [REAL_CLIS], globalSetup: "lib/testing/clis/install.ts" }],
  servers: [{ name: "servers", include: [REAL_SERVERS], globalSetup: "lib/testing/servers/install.ts" }],
  system: [{ name: "system", include: ["e2e/system/*.test.ts"], testTimeout: 120_000 }],
  package: [{ name: "package", include: ["e2e/package/*.test.ts"], testTimeout: 900_000 }],
};

// Tests start servers and commands, which must never find a developer's own board or keys.
for (const name of Object.keys(process.env))
  if (/^(DATABASE_URL|SWARMBOARD_|OPENAI_|ANTHROPIC_|GOOGLE_GENERATIVE_)/.test(name))
    Reflect.deleteProperty(process.env, name);

export default defineConfig(({ mode }) => ({
  resolve: { alias: { "@": import.meta.dirname } },
  test: {
    env: { SWARMBOARD_SECRET: "a-secret-for-tests-0123456789abcdef", SWARMBOARD_LOG_LEVEL: "warn" },
    // The default leaves one of two cores idle.
    maxWorkers: Math.max(2, os.availableParallelism() - 1),
    // Limits for a hang, not measures of speed.
    testTimeout: 60_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 30_000 } },
    projects: (ON_REQUEST[mode] ?? EVERYDAY).map((test) => ({ extends: true as const, test })),
  },
}));
