import { AppError } from "@/lib/core/errors";
import { serveOnThread } from "@/lib/core/threads/serve";

/** Work for the test of the pool of threads. */
export default serveOnThread((input: string, report: (step: number) => void) => {
  report(1);
  if (input === "refuse") throw new AppError("conflict", "Not now.", { retry: true });
  while (input === "spin");
  report(2);
  return input.toUpperCase();
});
