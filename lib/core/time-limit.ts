import vm from "node:vm";

/**
 * Ends synchronous work that takes too long, and then gives null. It is for a library's parser, which some
 * texts would keep busy for minutes, and the whole process with it.
 */
export function withinSeconds<Result>(seconds: number, work: () => Result): Result | null {
  try {
    return vm.runInNewContext("work()", { work }, { timeout: seconds * 1000 }) as Result;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ERR_SCRIPT_EXECUTION_TIMEOUT") return null;
    throw error;
  }
}
