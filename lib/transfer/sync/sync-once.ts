import fs from "node:fs";
import type { Client } from "@/lib/core/api/client";
import { AppError, messageOf } from "@/lib/core/errors";
import { OTHER_REPOSITORY } from "../import/other-repositories";
import { locate } from "@/lib/tfw/locate";
import { findClashingTasks } from "./find-clashing-tasks";
import { areMany, isDeletion, planStep, type Step } from "./plan-sync";
import {
  agreedVersion,
  keptSide,
  locationOf,
  settle,
  type Change,
  type Round,
  type SyncOptions,
} from "./round";
import type { Scan } from "./scan-checkout";
import { currentBranch, readState, stateFolder, writeState } from "./state";
import { syncFolders } from "./sync-folders";
import { pull, push } from "./transfer";
import { viewSides } from "./view-sides";

/** One pass in both directions. Returns everything that it changed or could not change. */
export async function syncOnce(client: Client, scan: Scan, options: SyncOptions): Promise<Change[]> {
  const { root, project } = options;
  const folder = await stateFolder(root);
  const saved = readState(folder);
  const state = saved?.project.id === project.id ? saved : null;
  const branch = await currentBranch(root);
  if (saved && !state)
    await confirmOrStop(options, `The checkout was last synced with another project, ${saved.project.slug}.`);
  if (state && state.branch !== branch)
    await confirmOrStop(
      options,
      `The checkout was on ${state.branch} at the last sync and is on ${branch} now.`,
    );

  const bases = new Map(Object.entries(state?.bases ?? {}));
  const start = { ...options, client, folder, bases, changes: [] };
  const round: Round = { ...start, ...(await viewSides(start, scan)) };
  let agreed = state?.branch ?? branch;
  try {
    const steps = await plan(round, scan);
    const deletions = steps.filter(isDeletion);
    const onBothSides = steps.filter((step) => step.local && step.board).length;
    if (areMany(deletions.length, deletions.length + onBothSides))
      await confirmOrStop(
        options,
        `${deletions.length} files have vanished from one side, such as ${deletions[0]?.path}, and would be deleted from the other.`,
      );
    agreed = branch;
    const having = (...actions: Step["action"][]) => steps.filter(({ action }) => actions.includes(action));
    for (const step of having("agree")) settle(round, step.path, step.local);
    await push(round, having("push"));
    await pull(round, having("pull", "conflict"));
  } finally {
    writeState(folder, { version: 2, project, branch: agreed, bases: Object.fromEntries(bases) });
  }
  return round.changes;
}

async function confirmOrStop({ confirm }: SyncOptions, problem: string): Promise<void> {
  if (!(await confirm(problem)))
    throw new AppError("conflict", `${problem} Sync has stopped. Add --yes to go on.`);
}

async function plan(round: Round, { skipped }: Scan): Promise<Step[]> {
  const undecided = await syncFolders(round, await findClashingTasks(round));
  const repositories = skipped.flatMap(({ path, reason }) => (reason === OTHER_REPOSITORY ? path : []));
  const steps: Step[] = [];
  for (const path of [...round.board.histories.keys()].sort()) {
    if (undecided.size && undecided.has(locate(path).taskKey ?? "")) continue;
    const step = await planStep(round, path);
    const side = step.action === "conflict" && keptSide(round, path);
    if (side) step.action = side === "local" ? "push" : "pull";

    const movedTo = step.action === "push" && round.board.movedTo.get(path);
    const obstacle = movedTo
      ? `its task has moved on the board; move it to ${movedTo}`
      : whyLeftOut(round, step);
    // The first release synced other repositories too. Their files stay as they are on both sides.
    const isSettled =
      step.board === agreedVersion(round, path) && repositories.some((folder) => path.startsWith(folder));
    if (!obstacle) steps.push(step);
    else if ((step.board || movedTo) && !isSettled)
      round.changes.push({ path, outcome: "not synced", detail: obstacle });
  }
  return steps;
}

/** A file that is there, but ignored, too large or a link, has not been deleted and must not be replaced. */
function whyLeftOut(round: Round, { path, local }: Step): string | null {
  if (local) return null;
  try {
    const found = fs.statSync(locationOf(round, path), { throwIfNoEntry: false });
    if (!found) return null;
    return found.isDirectory()
      ? "a folder has that name here"
      : "git ignores it, it is too large, or another file has its name";
  } catch (error) {
    return messageOf(error);
  }
}
