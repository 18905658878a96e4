import { execFile } from "node:child_process";
import { promisify } from "node:util";

/** What git prints when it is given `input`, or null if it fails or is not installed. */
export async function pipeToGit(root: string, args: string[], input = ""): Promise<Buffer | null> {
  try {
    const options = { cwd: root, maxBuffer: 512 * 1024 * 1024, encoding: "buffer" } as const;
    const running = promisify(execFile)("git", ["-c", "core.fsmonitor=false", ...args], options);
    // Git may end without reading its input. Its exit code says whether that is a failure.
    running.child.stdin?.on("error", () => {}).end(input);
    return (await running).stdout;
  } catch {
    return null;
  }
}

export const git = async (root: string, ...args: string[]) =>
  (await pipeToGit(root, args))?.toString() ?? null;
