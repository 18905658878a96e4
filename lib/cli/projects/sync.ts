import fs from "node:fs";
import path from "node:path";
import readline from "node:readline/promises";
import { AppError } from "@/lib/core/errors";
import { pathsOf } from "@/lib/projects/documents/path-rules";
import { sharedKeyWarnings } from "@/lib/transfer/import/key-clashes";
import { getProject } from "@/lib/projects/contracts";
import type { Change, SyncOptions } from "@/lib/transfer/sync/round";
import { scanCheckout } from "@/lib/transfer/sync/scan-checkout";
import { readState, stateFolder } from "@/lib/transfer/sync/state";
import { syncOnce } from "@/lib/transfer/sync/sync-once";
import { watch } from "@/lib/transfer/sync/watch";
import { locate, placeOfTaskFolder } from "@/lib/tfw/locate";
import { print, printable, printJson, tell } from "../output";
import { remote } from "../remote";
import { openOrCreateProject } from "./open-project";

interface Options {
  project?: string;
  watch?: boolean;
  keep?: "local" | "board";
  yes?: boolean;
  json?: boolean;
}

const isUnsettled = ({ outcome }: Change) => outcome === "conflict" || outcome === "not synced";

const describe = ({ outcome, path: file, detail }: Change) =>
  `${outcome}: ${file}${detail ? ` (${detail})` : ""}`;

export async function syncCommand(dir: string, paths: string[], flags: Options) {
  if (paths.length && !flags.keep)
    throw new AppError("invalid", "Sync takes one folder. Paths after it go with --keep.");
  const client = remote();
  const root = path.resolve(dir);
  const scan = await scanCheckout(root);
  if (placeOfTaskFolder(path.basename(root), pathsOf(scan.files)))
    throw new AppError("invalid", `${dir} is one task's folder. Sync takes the whole project's.`);
  const remembered = readState(await stateFolder(root))?.project.slug;
  const slug = flags.project ?? remembered;
  if (!slug)
    throw new AppError("invalid", `${dir} has not been synced before. Name the project with --project.`);
  const { id } = flags.project
    ? await openOrCreateProject(client, slug)
    : await client.call(getProject, { project: slug });

  // Env files and the like are named once. What is missing from a task is named every time.
  for (const file of scan.skipped)
    if (!remembered || locate(file.path).taskFolder) tell(`skipped ${file.path}: ${file.reason}`);
  for (const { file, message } of sharedKeyWarnings(scan.files)) tell(`warning: ${file}: ${message}`);

  let consent = flags.yes;
  const options: SyncOptions = {
    root,
    project: { id, slug },
    keep: flags.keep && { side: flags.keep, paths: paths.map((given) => inCheckout(root, given)) },
    confirm: async (problem) => consent || ask(problem),
  };

  if (flags.watch) {
    const stop = new AbortController();
    for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => stop.abort());
    tell(`Keeping ${dir} in step with ${slug}. Press Ctrl-C to stop.`);
    let standing = new Set<string>();
    return watch(client, {
      ...options,
      signal: stop.signal,
      onOutage: ({ message }) => tell(`${message} Waiting for it.`),
      onChanges(changes) {
        // --yes answers for things as they stand at the start, not for a surprise hours later.
        consent = false;
        for (const change of changes)
          if (!standing.has(describe(change))) print(flags.json ? JSON.stringify(change) : describe(change));
        standing = new Set(changes.filter(isUnsettled).map(describe));
      },
    });
  }

  const changes = await syncOnce(client, scan, options);
  for (const named of options.keep?.paths ?? [])
    if (!changes.some((change) => `${change.path.normalize()}/`.startsWith(`${named}/`)))
      tell(`${named} has no conflict to settle.`);
  if (flags.json) printJson({ changes });
  else print(changes.map(describe).join("\n") || "Already in step.");
  if (changes.some(({ outcome }) => outcome === "conflict"))
    throw new AppError(
      "conflict",
      "Some files are in conflict, and neither side was changed. Where both changed a file, merge it here and add --keep local, or add --keep board.",
    );
  if (changes.some(isUnsettled)) throw new AppError("conflict", "Some files were not synced.");
}

/** A path as the shell completed it, or else as sync printed it. */
function inCheckout(root: string, given: string): string {
  const relative = path.relative(root, path.resolve(given));
  const named = fs.existsSync(given) && !relative.startsWith("..") ? relative : given;
  return named.replaceAll(path.sep, "/").replace(/\/$/, "").normalize();
}

async function ask(problem: string): Promise<boolean> {
  if (!process.stdin.isTTY || !process.stderr.isTTY) return false;
  const terminal = readline.createInterface({ input: process.stdin, output: process.stderr });
  try {
    return /^y(es)?$/i.test((await terminal.question(`${printable(problem)} Go on? [y/N] `)).trim());
  } finally {
    terminal.close();
  }
}
