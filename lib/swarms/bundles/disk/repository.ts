import fs from "node:fs";
import path from "node:path";
import { pathFault } from "@/lib/projects/documents/path-rules";
import { AppError } from "@/lib/core/errors";
import { readIfThere, writeWhole } from "@/lib/transfer/disk/checkout";
import { layoutOf, WORKFLOWS } from "../layout";
import { parseManifest } from "../manifest";
import type { Change, Repository } from "../plan-changes";

/** A folder that bundles are installed in. It need not exist yet. */
export function openRepository(folder: string): Repository & { apply(changes: Change[]): void } {
  const root = resolveLinks(path.resolve(folder));
  if (fs.statSync(root, { throwIfNoEntry: false })?.isDirectory() === false)
    throw new AppError("invalid", `${folder} is a file, not a folder.`);

  /** Links are followed as long as they stay inside: many teams link one skills folder to another. */
  function locate(file: string): string {
    const location = resolveLinks(path.join(root, file));
    const fault = pathFault(file) ?? (isInside(root, location) ? null : `a link leads out of ${folder}`);
    if (fault) throw new AppError("invalid", `Cannot use ${file}: ${fault}.`);
    return location;
  }

  function read(file: string): string | null {
    const location = locate(file);
    if (isFolder(location)) throw new AppError("conflict", `${file} is a folder, where a file belongs.`);
    return readIfThere(location)?.toString() ?? null;
  }

  const list = (inner: string) =>
    isFolder(path.join(root, inner)) ? fs.readdirSync(locate(inner)).sort() : [];

  return {
    read,
    manifests: list(WORKFLOWS)
      .map((swarm) => layoutOf(swarm).manifests)
      .flatMap((inner) => list(inner).map((name) => `${inner}/${name}`))
      .filter((file) => file.endsWith(".json"))
      .map((file) => parseManifest({ path: file, content: read(file) ?? "" })),
    apply(changes) {
      for (const { path: file, action, after } of changes) {
        if (action === "keep" || action === "unchanged") continue;
        if (after === null) remove(root, locate(file));
        else writeWhole(locate(file), after);
      }
    },
  };
}

const isFolder = (location: string) => fs.existsSync(location) && fs.statSync(location).isDirectory();

const isInside = (root: string, location: string) => location.startsWith(path.join(root, path.sep));

/** The real place of a path whose last parts may not exist yet. */
function resolveLinks(location: string): string {
  if (fs.existsSync(location)) return fs.realpathSync(location);
  const parent = resolveLinks(path.dirname(location));
  if (fs.existsSync(parent) && !isFolder(parent))
    throw new AppError("conflict", `${parent} is a file, where a folder belongs.`);
  return path.join(parent, path.basename(location));
}

/** Along with the folders that it leaves empty. */
function remove(root: string, location: string): void {
  fs.rmSync(location);
  for (
    let at = path.dirname(location);
    isInside(root, at) && !fs.readdirSync(at).length;
    at = path.dirname(at)
  )
    fs.rmdirSync(at);
}
