import { setFlagsFromString } from "node:v8";
import { messageOf } from "../errors";
import { log } from "../log";
import { COMPILER_FLAGS } from "./compiler-flags";
import type { StartReport } from "./entries";
import { releaseMemoryWhenIdle } from "./release-memory";

for (const flag of COMPILER_FLAGS) setFlagsFromString(flag);

const STOP_DEADLINE_MS = 10_000;

const report = (message: StartReport) => new Promise((sent) => process.send?.(message, undefined, {}, sent));

/** Node would print it as plain text between the log's lines. Those about a library's future concern only us. */
function logWarning({ name, message }: Error): void {
  const isForDevelopers = /deprecat|experimental/i.test(`${name} ${message}`);
  (isForDevelopers ? log.debug : log.warn)(message);
}

async function orFail<T>(work: () => Promise<T>): Promise<T> {
  // A log that cannot be written, on a full disk or a closed terminal, is no reason to die.
  process.stderr.on("error", () => {});
  process.removeAllListeners("warning").on("warning", logWarning);
  try {
    return await work();
  } catch (error) {
    await report({ ready: false, reason: messageOf(error) });
    process.exit(1);
  }
}

/**
 * The child's half of `supervise`. `start` returns the way to stop, which is taken when the channel to the
 * parent closes. That also happens when the parent is killed, so no child is ever left behind.
 */
export async function runAsChild(
  start: () => Promise<() => Promise<unknown>>,
  { stopsOnSigterm = true } = {},
): Promise<void> {
  // A terminal signals the whole process group, and the parent decides who stops first.
  process.on("SIGINT", () => {}).on("SIGHUP", () => {});
  const dismissed = new Promise<unknown>((resolve) => {
    if (!process.connected) resolve(null);
    process.once("disconnect", resolve).on("SIGTERM", () => stopsOnSigterm && resolve(null));
  }).then(() => void setTimeout(() => process.exit(1), STOP_DEADLINE_MS));

  const stop = await orFail(start);
  await report({ ready: true, answer: null });
  releaseMemoryWhenIdle();
  await dismissed;
  await stop();
  process.exit(0);
}

/** The child's half of `askChild`. */
export async function answerParent(work: () => Promise<string | null>): Promise<void> {
  process.once("disconnect", () => process.exit(1));
  await report({ ready: true, answer: await orFail(work) });
  process.exit(0);
}
