import type { PGlite } from "@electric-sql/pglite";
import { log } from "@/lib/core/log";

/** PostgreSQL aborts on a PANIC and exits with 1 on a FATAL. Ordinary errors leave with another status. */
const isCrash = (thrown: unknown) =>
  thrown instanceof WebAssembly.RuntimeError || (thrown as { status?: number } | undefined)?.status === 1;

/**
 * When PostgreSQL gives up, as it does if its log cannot be written, PGlite swallows that and calls it again
 * for ever. Ending the process lets the supervisor start a new one, which recovers from the log.
 */
export function exitOnCrash({ Module: postgres }: PGlite): void {
  const step = postgres._PostgresMainLoopOnce;
  postgres._PostgresMainLoopOnce = () => {
    try {
      step();
    } catch (error) {
      if (!isCrash(error)) throw error;
      log.error("The embedded database has stopped. If the disk is full, free some space.", { error });
      process.exit(1);
    }
  };
}
