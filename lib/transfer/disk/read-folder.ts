import fs from "node:fs";
import path from "node:path";
import { MAX_PATH_DEPTH } from "@/lib/projects/documents/path-rules";
import { AppError, messageOf } from "@/lib/core/errors";
import { decodeText } from "@/lib/tfw/encoding";
import { IgnoreRules } from "../import/ignore-rules";
import { isOtherRepository, OTHER_REPOSITORY } from "../import/other-repositories";
import { Selector, type Selection } from "../import/selection";
import { git } from "./git";

const NOT_UNICODE =
  "its name is not UTF-8, as after unpacking a zip from Windows. Import the zip, or rename it";

/** The files of a folder that a project keeps, with paths relative to it. Links are never followed. */
export async function readFolder(root: string): Promise<Selection> {
  if (!fs.statSync(root, { throwIfNoEntry: false })?.isDirectory())
    throw new AppError("not_found", `${root} is not a folder.`);
  const rules = new IgnoreRules();
  const selector = new Selector();

  const walk = (folder: string, depth: number, outerIgnored: Set<string> | null) => {
    const entries = fs.readdirSync(path.join(root, folder), { withFileTypes: true });
    const names = entries.map(({ name }) => name);
    if (isOtherRepository(folder.slice(0, -1), names)) return selector.skip(folder, OTHER_REPOSITORY);
    // Git's listing does not reach into a submodule.
    const ignoredByGit = folder && names.includes(".git") ? null : outerIgnored;
    if (!ignoredByGit && entries.some((entry) => entry.name === ".gitignore" && entry.isFile()))
      rules.add(folder, decodeText(fs.readFileSync(path.join(root, folder, ".gitignore"))).text);

    for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
      const name = folder + entry.name + (entry.isDirectory() ? "/" : "");
      const location = path.join(root, name);
      const isIgnored = ignoredByGit?.has(name.normalize()) ?? rules.ignores(name);
      if (!selector.admits(name, { isIgnored })) continue;
      try {
        if (entry.isDirectory() && depth < MAX_PATH_DEPTH) walk(name, depth + 1, ignoredByGit);
        else if (entry.isDirectory())
          selector.skip(name, `it is nested deeper than ${MAX_PATH_DEPTH} folders`);
        else if (entry.isFile() || entry.isSymbolicLink())
          selector.consider({
            path: name,
            size: fs.lstatSync(location).size,
            isLink: entry.isSymbolicLink(),
            read: async () => fs.readFileSync(location),
          });
      } catch (error) {
        if (error instanceof AppError) throw error;
        selector.skip(name, name.includes("\ufffd") ? NOT_UNICODE : `it cannot be read: ${messageOf(error)}`);
      }
    }
  };
  walk("", 1, await askGit(root));
  return selector.selection;
}

/**
 * In a checkout git knows best: it also reads the user's own excludes, and spares files that are tracked.
 * Null outside one, or where the folder itself is ignored, since then it was asked for by name.
 */
async function askGit(root: string): Promise<Set<string> | null> {
  if ((await git(root, "check-ignore", "-q", ".")) !== null) return null;
  const listing = await git(
    root,
    "ls-files",
    "-z",
    "--others",
    "--ignored",
    "--exclude-standard",
    "--directory",
  );
  return listing === null ? null : new Set(listing.normalize().split("\0"));
}
