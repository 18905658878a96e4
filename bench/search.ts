import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { tryAddress } from "@/lib/server/address";
import { listTasks } from "@/lib/projects/tasks/contracts";
import { faster, race, type Result } from "./measure";
import { installPeer } from "./peers";
import { PROJECT, type Setting } from "./setting";
import { COMMON_WORD, makeTasks, RARE_WORD, writeFile } from "./tasks";

const TASKS = 1000;
const PAGE = 20;

/** Returns the way to search it. */
async function startBacklog(setting: Setting) {
  const modules = installPeer("backlog.md");
  const native = fs.readdirSync(modules).find((name) => name.startsWith("backlog.md-")) ?? "";
  const program = path.join(modules, native, "backlog");
  const cwd = setting.folder();
  for (const command of [
    "init bench --defaults --no-git --integration-mode none",
    "config set remoteOperations false",
    "config set checkActiveBranches false",
  ])
    execFileSync(program, command.split(" "), { cwd, stdio: "ignore" });
  for (const { number, title, description } of makeTasks(TASKS))
    writeFile(
      path.join(cwd, `backlog/tasks/task-${number} - Study-${number}.md`),
      `---\nid: TASK-${number}\ntitle: ${title}\nstatus: To Do\n---\n\n## Description\n\n${description}\n`,
    );

  const { port } = await tryAddress({ host: "127.0.0.1", port: 0 });
  const server = spawn(program, ["browser", "--no-open", "--port", `${port}`], { cwd, stdio: "ignore" });
  setting.onEnd(() => server.kill("SIGKILL"));
  const search = async (word: string) => {
    const response = await fetch(
      `http://127.0.0.1:${port}/api/search?query=${word}&type=task&limit=${PAGE}`,
      { signal: AbortSignal.timeout(10_000) },
    );
    return (await response.json()) as unknown[];
  };
  // A request that arrives while it starts may never be answered.
  await sleep(3000);
  while (!(await search(COMMON_WORD).catch(() => sleep(200))))
    assert.equal(server.exitCode, null, "Backlog.md ended");
  return search;
}

export async function search(setting: Setting): Promise<Result[]> {
  const theirs = await startBacklog(setting);
  const { api } = await setting.boardWithTasks(TASKS);
  const ours = async (q: string) => (await api.call(listTasks, { project: PROJECT, q, limit: PAGE })).items;
  const results = [];
  for (const [kind, word, hits] of [
    ["rare", RARE_WORD, 10],
    ["common", COMMON_WORD, PAGE],
  ] as const) {
    assert.equal((await ours(word)).length, hits);
    assert.ok((await theirs(word)).length > 0, `Backlog.md did not find "${word}"`);
    const times = await race(
      11,
      () => ours(word),
      () => theirs(word),
    );
    results.push(faster(`Search 1,000 tasks for a ${kind} word, against Backlog.md`, times, 5));
  }
  return results;
}
