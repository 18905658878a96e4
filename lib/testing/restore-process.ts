import { afterAll, vi } from "vitest";

// Integration test files share a process, so each must leave the environment and the clock as it found them.
const variables = { ...process.env };

afterAll(() => {
  vi.useRealTimers();
  vi.unstubAllGlobals();
  vi.unstubAllEnvs();
  for (const name of Object.keys(process.env))
    if (!(name in variables)) Reflect.deleteProperty(process.env, name);
  Object.assign(process.env, variables);
  process.exitCode = undefined;
});
