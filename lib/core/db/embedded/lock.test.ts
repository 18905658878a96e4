import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { afterAll, expect, test } from "vitest";
import { removeFolder, temporaryFolder } from "@/lib/testing/temporary-folder";
import { lockFolder } from "./folder";
import { lockDataFolder, runningDatabaseUrl } from "./lock";

const root = temporaryFolder();
afterAll(() => removeFolder(root));

test("a held folder is refused, however long its path, and names its database", async () => {
  const dataDir = path.join(root, "long ".repeat(40));
  const release = await lockDataFolder(dataDir, "first");
  await expect(lockDataFolder(dataDir, "second")).rejects.toThrow("Another swarmboard is using");
  expect(await runningDatabaseUrl(dataDir)).toBe("first");
  release();
  expect(await runningDatabaseUrl(dataDir)).toBeUndefined();
});

test("of several who find the lock of a killed process, exactly one takes it", async () => {
  const dataDir = path.join(root, "stale");
  fs.mkdirSync(lockFolder(dataDir), { recursive: true });
  const script = `require("net").createServer().listen("holder", () => console.log("held"))`;
  const holder = spawn(process.execPath, ["-e", script], { cwd: lockFolder(dataDir) });
  await once(holder.stdout, "data");
  holder.kill("SIGKILL");
  await once(holder, "exit");

  const outcomes = await Promise.allSettled(["a", "b", "c"].map((url) => lockDataFolder(dataDir, url)));
  const winners = outcomes.filter(({ status }) => status === "fulfilled");
  expect(winners).toHaveLength(1);
  winners[0].value();
});
