import { env } from "@/lib/core/env";
import { AppError } from "@/lib/core/errors";
import { log } from "@/lib/core/log";
import type { Address } from "@/lib/server/address";
import { startBoard, type Board, type Parts } from "@/lib/server/start-board";
import { print, tell } from "../output";

interface WebOptions extends Address {
  open: boolean;
}

export const serve = ({ open, host, port }: WebOptions) => run({ web: { host, port }, worker: true }, open);

export function web({ open, host, port }: WebOptions): Promise<void> {
  requireServerDatabase("web");
  return run({ web: { host, port }, worker: false }, open);
}

export function worker(): Promise<void> {
  requireServerDatabase("worker");
  return run({ worker: true }, false);
}

function requireServerDatabase(command: string): void {
  if (env.databaseUrl()) return;
  throw new AppError(
    "invalid",
    `\`${command}\` needs DATABASE_URL, the PostgreSQL server that it shares with the others. Without one, use \`serve\`.`,
  );
}

async function run(parts: Parts, mayOpenBrowser: boolean): Promise<void> {
  // A log that cannot be written, on a full disk or a closed terminal, is no reason to die.
  process.stderr.on("error", () => {});
  const board = await startBoard(parts, process.stderr.isTTY ? tell : log.info);
  // Until here a signal ends this process at once, and its children with it.
  const signal = new Promise((resolve) => {
    for (const name of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(name, resolve);
  });
  if (parts.web) await announce(board, mayOpenBrowser);
  else print("The worker is ready.");
  log.info("Stopping", { signal: await signal });
  await board.stop();
}

async function announce({ setupLink }: Board, mayOpenBrowser: boolean): Promise<void> {
  if (!setupLink) return print(`swarmboard is ready at ${env.publicUrl()}`);
  print(`swarmboard is ready. Create the owner's account with this one-time link:\n\n  ${setupLink}\n`);
  if (!mayOpenBrowser || !process.stdout.isTTY || process.env.CI) return;
  const { default: open } = await import("open");
  await open(setupLink).then(
    (browser) => browser.on("error", () => {}),
    (error: unknown) => log.debug("No browser could be opened", { error }),
  );
}
