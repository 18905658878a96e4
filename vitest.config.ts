import fs from "node:fs";
import os from "node:os";
import { defineConfig, type Plugin, type TestUserConfig } from "vitest/config";
import { COMPILER_FLAGS } from "./lib/core/processes/compiler-flags.ts";
import { NOTHING_INSTALLED } from "./lib/testing/nothing-installed.ts";

const ANY = "{lib,components}/**/*.test.{ts,tsx}";
const INTEGRATION = "lib/**/*.int.test.ts";
const REAL_CLIS = "lib/**/*.clis.test.ts";
const REAL_SERVERS = "lib/**/*.servers.test.ts";
const NOT_UNIT = [INTEGRATION, REAL_CLIS, REAL_SERVERS];

/** Tests that replace or reload modules, so that each needs a process of its own. */
const ISOLATED = ["lib", "components"]
  .flatMap((top) => fs.readdirSync(top, { recursive: true }).map((file) => `${top}/${file}`))
  .filter((file) => /\.test\.tsx?$/.test(file))
  .filter((file) => /\bvi\.(mock|doMock|resetModules)\(/.test(fs.readFileSync(file, "utf8")));

/** Loading the modules takes longer than most files' tests, so a worker keeps them from file to file. */
const SHARED_PROCESS = { isolate: false, setupFiles: "lib/testing/restore-process.ts" };

const EVERYDAY: TestUserConfig[] = [
  { name: "unit", include: [ANY], exclude: [...NOT_UNIT, ...ISOLATED], ...SHARED_PROCESS },
  { name: "unit-isolated", include: ISOLATED, exclude: NOT_UNIT },
  { name: "integration", include: [INTEGRATION], exclude: ISOLATED, ...SHARED_PROCESS },
  { name: "integration-isolated", include: ISOLATED.filter((file) => file.endsWith(".int.test.ts")) },
];

/** By --mode. These need large downloads or other programs. */
const ON_REQUEST: Record<string, TestUserConfig[]> = {
  clis: [{ name: "clis", include: [REAL_CLIS] }],
  servers: [{ name: "servers", include: [REAL_SERVERS], globalSetup: "lib/testing/servers/install.ts" }],
  system: [{ name: "system", include: ["e2e/system/*.test.ts"], testTimeout: 120_000 }],
  package: [{ name: "package", include: ["e2e/package/*.test.ts"], testTimeout: 900_000 }],
};

// Tests start servers and commands, which must never find a developer's own board or keys.
for (const name of Object.keys(process.env))
  if (/^(DATABASE_URL|SWARMBOARD_|OPENAI_|ANTHROPIC_|GOOGLE_GENERATIVE_)/.test(name))
    Reflect.deleteProperty(process.env, name);

/** Vitest would load libraries' builds for development, which we do not ship and which are much slower. */
const asShipped: Plugin = {
  name: "as-shipped",
  configResolved({ ssr, environments }) {
    for (const resolve of [ssr.resolve, environments.ssr?.resolve])
      if (resolve) resolve.conditions = ["node"];
  },
};

const project = (test: TestUserConfig) => ({
  resolve: { alias: { "@": import.meta.dirname } },
  plugins: [asShipped],
  test: {
    env: {
      ...NOTHING_INSTALLED,
      SWARMBOARD_SECRET: "a-secret-for-tests-0123456789abcdef",
      SWARMBOARD_LOG_LEVEL: "warn",
    },
    execArgv: [...COMPILER_FLAGS, "--min-semi-space-size=32", "--max-semi-space-size=64"],
    // Limits for a hang, not measures of speed.
    testTimeout: 60_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 30_000 } },
    experimental: { fsModuleCache: true, fsModuleCachePath: ".cache/vitest" },
    ...test,
  },
});

export default defineConfig(({ mode }) => {
  // Only the modes that download something keep the developer's proxy.
  if (!["clis", "servers", "package"].includes(mode))
    for (const name of Object.keys(process.env))
      if (/^(https?|no)_proxy$/i.test(name)) Reflect.deleteProperty(process.env, name);
  return {
    test: {
      // The default leaves one of two cores idle. A project that inherited this would ignore --maxWorkers.
      maxWorkers: Math.max(2, os.availableParallelism() - 1),
      projects: (ON_REQUEST[mode] ?? EVERYDAY).map(project),
    },
  };
});
