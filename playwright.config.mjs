import { setFlagsFromString } from "node:v8";
import { defineConfig } from "@playwright/test";
import { COMPILER_FLAGS } from "./lib/core/processes/compiler-flags.ts";
import { findBrowser, isRoot } from "./scripts/setup/browser.mjs";

for (const flag of COMPILER_FLAGS) setFlagsFromString(flag);

/** A page lives for seconds, too short for V8's optimising compilers to repay their work. */
const SHORT_LIVED_PAGES = "--js-flags=--no-maglev --no-turbofan --min-semi-space-size=32";

export default defineConfig({
  testDir: "e2e",
  testMatch: "**/*.spec.ts",
  // Each worker has a board of its own, which is four processes beside the browser.
  workers: 2,
  forbidOnly: Boolean(process.env.CI),
  // A test that passes only the second time is listed as flaky.
  retries: process.env.CI ? 1 : 0,
  reporter: "list",
  // Limits for a hang, not measures of speed.
  timeout: 120_000,
  expect: { timeout: 30_000 },
  use: {
    viewport: { width: 1440, height: 900 },
    // Without a GPU every frame of a spinner is drawn by the CPU. journey.spec.ts keeps the animations.
    contextOptions: { reducedMotion: "reduce" },
    actionTimeout: 30_000,
    screenshot: "only-on-failure",
    launchOptions: {
      executablePath: findBrowser(),
      args: ["--disable-gpu", "--disable-quic", SHORT_LIVED_PAGES, ...(isRoot ? ["--no-sandbox"] : [])],
    },
  },
});
