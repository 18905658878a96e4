import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { getFile, saveFile } from "@/lib/projects/documents/contracts";
import { getProject } from "@/lib/projects/contracts";
import type { Change, SyncOptions } from "@/lib/transfer/sync/round";
import { scanCheckout } from "@/lib/transfer/sync/scan-checkout";
import { syncOnce } from "@/lib/transfer/sync/sync-once";
import { restClient } from "./api";
import { folderWith, type Files } from "./folders";
import { projectWith, SAMPLE } from "./sample-project";

/** Runs git in a folder, with an author, and whatever the machine's own settings. */
export const gitIn =
  (root: string) =>
  (...args: string[]) =>
    execFileSync("git", ["-C", root, "-c", "user.name=A", "-c", "user.email=a@example.com", ...args], {
      env: { ...process.env, GIT_CONFIG_GLOBAL: os.devNull, GIT_CONFIG_NOSYSTEM: "1" },
      stdio: "pipe",
    }).toString();

/** A git checkout of these files that has been synced once, with this project or a new one. */
export function checkout(files: Files = SAMPLE, slug?: string) {
  const root = folderWith(files);
  gitIn(root)("init", "-q", "-b", "main");
  return syncedOnce(root, slug);
}

export async function syncedOnce(root: string, slug?: string) {
  const client = restClient();
  const git = gitIn(root);
  const project = await client.call(getProject, { project: slug ?? (await projectWith({})) });
  const options = { root, project: { id: project.id, slug: project.slug }, confirm: async () => false };
  const file = (name: string) => ({ project: project.slug, path: name });
  const sync = async (more?: Partial<SyncOptions>) =>
    syncOnce(client, await scanCheckout(root), { ...options, ...more });
  return {
    first: await sync(),
    root,
    git,
    options,
    file,
    sync,
    local: (name: string) => fs.readFileSync(path.join(root, name), "utf8"),
    board: async (name: string) => (await client.call(getFile, file(name))).text,
    async editOnBoard(name: string, text: string) {
      const { latestRevision } = await client.call(getFile, file(name));
      await client.call(saveFile, { ...file(name), text, baseRevision: latestRevision });
    },
  };
}

export const outcomes = (changes: Change[]) =>
  Object.fromEntries(changes.map((change) => [change.path, change.outcome]));
