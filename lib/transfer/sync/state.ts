import path from "node:path";
import { z } from "zod";
import { AppError } from "@/lib/core/errors";
import { readIfThere, writeWhole } from "../disk/checkout";
import { git } from "../disk/git";

const versions = z.array(z.string().nullable());

const baseSchema = z.object({
  /** The board's history of the file when both sides last agreed. A restored board lacks the end of it. */
  history: versions,
  /** The versions that this checkout's pushes replaced since anyone else changed the file. It may revert to them. */
  undoable: versions,
});

const checkout = z.object({
  project: z.object({ id: z.string(), slug: z.string() }),
  branch: z.string().nullable(),
});

const currentState = checkout.extend({ version: z.literal(2), bases: z.record(z.string(), baseSchema) });

export type Base = z.infer<typeof baseSchema>;
type SyncState = z.infer<typeof currentState>;

/** Version 1 kept only the last hash of each history. */
const firstState = checkout
  .extend({ version: z.literal(1), base: z.record(z.string(), z.string()) })
  .transform(({ base, ...rest }): SyncState => {
    const bases = Object.entries(base).map(([file, hash]) => [file, { history: [hash], undoable: [] }]);
    return { ...rest, version: 2, bases: Object.fromEntries(bases) };
  });

const stateSchema = z.union([currentState, firstState]);

/** Inside git's own folder, so that it is never committed and each worktree has its own. */
export async function stateFolder(root: string): Promise<string> {
  const [gitFolder, prefix = ""] =
    (await git(root, "rev-parse", "--absolute-git-dir", "--show-prefix"))?.split("\n") ?? [];
  return gitFolder ? path.join(gitFolder, "swarmboard", prefix) : path.join(root, ".swarmboard");
}

/** Null outside git. While no branch is checked out, as during a rebase, it is "HEAD". */
export async function currentBranch(root: string): Promise<string | null> {
  const name = await git(root, "branch", "--show-current");
  return name === null ? null : name.trim() || "HEAD";
}

export function readState(folder: string): SyncState | null {
  const file = path.join(folder, "sync.json");
  const content = readIfThere(file);
  try {
    return content && stateSchema.parse(JSON.parse(content.toString()));
  } catch {
    throw new AppError(
      "invalid",
      `${file} is damaged or from a newer release. Delete it to start afresh; no file is lost.`,
    );
  }
}

export const writeState = (folder: string, state: SyncState) =>
  writeWhole(path.join(folder, "sync.json"), JSON.stringify(state));

/** Keeps one side of a conflict where sync will not pick it up, and says where. */
export function keepCopy(folder: string, file: string, hash: string, content: Uint8Array): string {
  const location = path.join(folder, "copies", `${file}.${hash.slice(0, 8)}`);
  writeWhole(location, content);
  return location;
}
