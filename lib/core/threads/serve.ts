import type { MessagePort } from "node:worker_threads";
import { isAppError, type ErrorCode } from "../errors";

/** Work for a thread. Its input, progress and output are copied between threads, so they are plain data. */
export type Work<Input, Output, Progress> = (
  input: Input,
  report: (progress: Progress) => void,
) => Output | Promise<Output>;

export type Notice<Progress> = { started: true } | { progress: Progress };

/** An error loses its class and fields on the way between threads, so a refusal travels as data. */
export type Reply<Output> =
  { output: Output } | { refusal: { code: ErrorCode; message: string; details: unknown } };

/** Makes the default export of a file in `THREAD_ENTRIES`. */
export const serveOnThread =
  <Input, Output, Progress>(work: Work<Input, Output, Progress>) =>
  async ({ input, port }: { input: Input; port: MessagePort }): Promise<Reply<Output>> => {
    const notify = (notice: Notice<Progress>) => port.postMessage(notice);
    notify({ started: true });
    try {
      return { output: await work(input, (progress) => notify({ progress })) };
    } catch (error) {
      if (!isAppError(error)) throw error;
      return { refusal: { code: error.code, message: error.message, details: error.details } };
    } finally {
      port.close();
    }
  };
