import { spawn, type ChildProcess } from "node:child_process";

export function killGroup(child: ChildProcess): void {
  try {
    if (child.pid) process.kill(-child.pid, "SIGKILL");
  } catch {
    // The group is gone already, or this is Windows, which has none.
    child.kill("SIGKILL");
  }
}

const WATCH = 'process.stdin.resume().on("close", () => process.kill(-process.argv[1], "SIGKILL"))';

/**
 * Kills the child's group if this process dies first, even by SIGKILL: a watcher sees its input close.
 * Claude Code would otherwise go on making paid calls that nobody reads. Returns the way to let go.
 */
export function tether({ pid }: ChildProcess): () => void {
  const watcher = spawn(process.execPath, ["--eval", WATCH, `${pid}`], {
    env: { NODE_ENV: "production" },
    stdio: ["pipe", "ignore", "ignore"],
    detached: true,
    windowsHide: true,
  });
  watcher.on("error", () => {});
  return () => void watcher.kill("SIGKILL");
}
