import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { getFile, saveFile } from "@/lib/files/contracts";
import { getProject } from "@/lib/projects/contracts";
import type { Change, SyncOptions } from "@/lib/sync/round";
import { scanCheckout } from "@/lib/sync/scan-checkout";
import { syncOnce } from "@/lib/sync/sync-once";
import { restClient } from "./api";
import { folderWith, type Files } from "./folders";
import { projectWith, SAMPLE } from "./sample-project";

/** A git checkout of these files that has been synced once, with this project or a new one. */
export async function checkout(files: Files = SAMPLE, slug?: string) {
  const client = restClient();
  const root = folderWith(files);
  const git = (...args: string[]) => execFileSync("git", ["-C", root, ...args]);
  git("init", "-q", "-b", "main");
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
