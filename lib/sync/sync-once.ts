import fs from "node:fs";
import type { Client } from "@/lib/api/client";
import { AppError, messageOf } from "@/lib/errors";
import { locationIn, moveFolder } from "@/lib/files/disk/checkout";
import { listAllFiles } from "@/lib/files/fetch-files";
import { moveTaskFolder } from "@/lib/tasks/contracts";
import { firstBase } from "./first-base";
import { areMany, findMoves, isDeletion, planSync, type Hashes, type Step } from "./plan-sync";
import { settle, type Change, type Round, type SyncOptions } from "./round";
import type { LocalFiles } from "./scan-checkout";
import { currentBranch, readState, stateFolder, writeState } from "./state";
import { pull, push } from "./transfer";

/** One pass in both directions. Returns everything that it changed or could not change. */
export async function syncOnce(client: Client, files: LocalFiles, options: SyncOptions): Promise<Change[]> {
  const { root, project } = options;
  const local = new Map(files);
  const folder = await stateFolder(root);
  const saved = readState(folder);
  const state = saved?.project.id === project.id ? saved : null;
  const branch = await currentBranch(root);
  if (saved && !state)
    await insist(options, `The checkout was last synced with another project, ${saved.project.slug}.`);
  if (state && state.branch !== branch)
    await insist(options, `The checkout was on ${state.branch} at the last sync and is on ${branch} now.`);

  const base: Hashes = new Map(Object.entries(state?.base ?? {}));
  const round: Round = { ...options, client, folder, base, board: new Map(), changes: [] };
  let agreed = state?.branch ?? branch;
  try {
    const steps = await plan(round, local);
    const deletions = steps.filter(isDeletion);
    if (areMany(deletions.length, base.size))
      await insist(
        options,
        `${deletions.length} files have vanished from one side, such as ${deletions[0]?.path}, and would be deleted from the other.`,
      );
    agreed = branch;
    const having = (...actions: Step["action"][]) => steps.filter(({ action }) => actions.includes(action));
    for (const step of having("agree")) settle(round, step.path, step.local);
    await push(round, local, having("push"));
    await pull(round, having("pull", "conflict"));
  } finally {
    writeState(folder, { version: 1, project, branch: agreed, base: Object.fromEntries(base) });
  }
  return round.changes;
}

async function insist({ confirm }: SyncOptions, problem: string): Promise<void> {
  if (!(await confirm(problem)))
    throw new AppError("conflict", `${problem} Sync has stopped. Add --yes to go on.`);
}

async function plan(round: Round, local: LocalFiles): Promise<Step[]> {
  const { client, root, project, base, keep } = round;
  const look = async () => {
    round.board = new Map((await listAllFiles(client, project.slug)).map((file) => [file.path, file]));
    const hashes = (files: Map<string, { hash: string }>) =>
      new Map([...files].map(([path, { hash }]) => [path, hash]));
    return { base, local: hashes(local), board: hashes(round.board) };
  };
  let sides = await look();

  const moved = (from: string, to: string, where: string) => {
    renameFolder(base, from, to);
    round.changes.push({ path: from, outcome: "moved", detail: `to ${to}, ${where}` });
  };
  const movedHere = findMoves(base, sides.local, sides.board);
  const movedThere = findMoves(base, sides.board, sides.local);
  for (const { task, from, to } of movedHere) {
    await client.call(moveTaskFolder, { project: project.slug, task, folder: to });
    moved(from, to, "on the board");
  }
  for (const { from, to } of movedThere) {
    if (!moveFolder(root, from, to)) continue;
    renameFolder(local, from, to);
    moved(from, to, "here");
  }
  if (round.changes.length) sides = await look();

  for (const [path, file] of round.board) {
    const here = sides.local.get(path);
    if (here && !base.has(path)) settle(round, path, await firstBase(root, file, here));
  }

  return planSync(sides)
    .filter((step) => step.local || !isLeftOut(round, step))
    .map((step) => {
      const settled =
        step.action === "conflict" && keep && (!keep.paths.length || keep.paths.includes(step.path));
      return settled ? { ...step, action: keep.side === "local" ? "push" : "pull" } : step;
    });
}

function renameFolder<Value>(files: Map<string, Value>, from: string, to: string): void {
  for (const [path, value] of [...files])
    if (path.startsWith(`${from}/`) && files.delete(path)) files.set(to + path.slice(from.length), value);
}

/** A file that is there, but ignored, too large or a link, has not been deleted and must not be replaced. */
function isLeftOut({ root, changes }: Round, { path, board }: Step): boolean {
  let detail = "git ignores it, or it is too large";
  try {
    if (!fs.existsSync(locationIn(root, path))) return false;
  } catch (error) {
    detail = messageOf(error);
  }
  if (board) changes.push({ path, outcome: "not synced", detail });
  return true;
}
