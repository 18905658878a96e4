import fs from "node:fs/promises";
import path from "node:path";
import { MAX_PATH_DEPTH, pathFault } from "@/lib/projects/documents/path-rules";
import { AppError } from "@/lib/core/errors";
import { git } from "@/lib/transfer/disk/git";
import { IgnoreRules } from "@/lib/transfer/import/ignore-rules";
import { isClutter, MAX_FILES } from "@/lib/transfer/import/selection";
import { decodeText } from "@/lib/tfw/encoding";
import { isSecretName } from "./secret-files";

const MAX_BYTES = 2 * 2 ** 20;

/** All that agents may know of: not what git ignores, not git's own files, and no env or key file even if it is tracked. */
export async function listCheckout(root: string): Promise<string[]> {
  const listing = await git(root, "ls-files", "-z", "--cached", "--others", "--exclude-standard");
  const paths = listing === null ? await walk(root) : listing.split("\0");
  return [...new Set(paths)].filter((name) => !pathFault(name) && !isClutter(name) && !isSecretName(name));
}

/** For a folder that is no repository, or that git will not open for this user. */
async function walk(root: string): Promise<string[]> {
  const rules = new IgnoreRules();
  const addRules = async (folder: string, file: string) =>
    rules.add(
      folder,
      decodeText(await fs.readFile(path.join(root, file)).catch(() => new Uint8Array())).text,
    );
  await addRules("", ".git/info/exclude");
  const files: string[] = [];
  const folders = [""];
  for (const folder of folders) {
    await addRules(folder, `${folder}.gitignore`);
    for (const entry of await fs.readdir(path.join(root, folder), { withFileTypes: true }).catch(() => [])) {
      const name = folder + entry.name + (entry.isDirectory() ? "/" : "");
      if (isClutter(name) || rules.ignores(name)) continue;
      if (entry.isFile()) files.push(name);
      else if (entry.isDirectory() && name.split("/").length <= MAX_PATH_DEPTH) folders.push(name);
    }
    if (files.length > MAX_FILES) break;
  }
  return files;
}

/** The text of a listed file. No link is followed, since it could lead outside or to an ignored file. */
export async function readCheckoutFile(root: string, name: string): Promise<string> {
  const refuse = (reason: string) => new AppError("invalid", `${name} ${reason}.`);
  const location = path.join(root, name);
  const real = await fs.realpath(location).catch(() => null);
  if (real !== location) throw refuse(real ? "is a link, and links are not followed" : "no longer exists");
  const stats = await fs.lstat(location);
  if (!stats.isFile()) throw refuse("is not a file");
  if (stats.size > MAX_BYTES) throw refuse(`is over ${MAX_BYTES / 2 ** 20} MB`);
  const bytes = await fs.readFile(location, { flag: fs.constants.O_NOFOLLOW }).catch(() => {
    throw refuse("cannot be read");
  });
  const isUtf16 = [0xfffe, 0xfeff].includes(bytes.length > 1 ? bytes.readUInt16BE() : 0);
  if (!isUtf16 && bytes.subarray(0, 8000).includes(0)) throw refuse("is not text");
  return decodeText(bytes).text;
}
