import { afterAll, vi } from "vitest";

// Test files share a process, so each must leave the environment, the clock and whatever it spied on as it found them.
const variables = { ...process.env };

afterAll(() => {
  vi.useRealTimers();
  vi.restoreAllMocks();
  vi.unstubAllGlobals();
  vi.unstubAllEnvs();
  for (const name of Object.keys(process.env))
    if (!(name in variables)) Reflect.deleteProperty(process.env, name);
  Object.assign(process.env, variables);
  process.exitCode = undefined;
});
