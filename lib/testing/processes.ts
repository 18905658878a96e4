import { execFileSync } from "node:child_process";

function listProcesses() {
  const lines = execFileSync("ps", ["-A", "-ww", "-o", "pid=,ppid=,rss=,args="], { encoding: "utf8" }).trim();
  return lines.split("\n").map((line) => {
    const [pid, parent, kilobytes, ...words] = line.trim().split(/\s+/);
    return {
      pid: Number(pid),
      parent: Number(parent),
      residentBytes: Number(kilobytes) * 1024,
      command: words.join(" "),
      kill: () => killIfAlive(Number(pid)),
    };
  });
}

function killIfAlive(pid: number): void {
  try {
    process.kill(pid, "SIGKILL");
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "ESRCH") throw error;
  }
}

/** Processes and their children. */
export const processTree = (...roots: number[]) =>
  listProcesses().filter(({ pid, parent }) => roots.includes(pid) || roots.includes(parent));

/** A board's `database`, `web` or `worker` process. */
export const childOf = (root: number, name: string) =>
  processTree(root).find(({ command }) => command.includes(`dist/${name}.mjs`));
