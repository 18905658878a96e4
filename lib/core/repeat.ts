/** Runs `work` again `pauseMs` after each time it ends, so never twice at once. Returns the way to stop. */
export function repeat(
  pauseMs: number,
  work: () => Promise<unknown>,
  onError: (error: unknown) => void,
): () => Promise<void> {
  let stopped = false;
  let running: Promise<unknown> | undefined;
  const timer = setTimeout(() => {
    running = work()
      .catch(onError)
      .finally(() => stopped || timer.refresh());
  }, pauseMs);
  return async () => {
    stopped = true;
    clearTimeout(timer);
    await running;
  };
}
