import fs from "node:fs/promises";
import path from "node:path";
import { holdsKey, isSecretName } from "@/lib/runs/tools/files/secret-files";

/** How much of a file is looked through for a key. */
const INSPECTED_BYTES = 2 * 2 ** 20;
const AT_ONCE = 16;

/** Whether a file is secret, by its name, its link target's name or its content. False if there is no such file. */
export async function isSecretFile(folder: string, name: string): Promise<boolean> {
  const asked = path.resolve(folder, name);
  const real = await fs.realpath(asked).catch(() => null);
  if (!real) return false;
  const stats = await fs.stat(real);
  if (!stats.isFile()) return false;
  if ([asked, real].some((file) => isSecretName(path.relative(folder, file)))) return true;
  // The CLI runs as the same user, so it cannot read what cannot be opened here.
  const file = await fs.open(real).catch(() => null);
  if (!file) return false;
  try {
    const { buffer } = await file.read(Buffer.alloc(Math.min(stats.size, INSPECTED_BYTES)));
    return holdsKey(buffer.toString("latin1"));
  } finally {
    await file.close();
  }
}

/** For a tool that reads many files without asking about each. Paths are from the folder. */
export async function findSecretFiles(folder: string, signal: AbortSignal): Promise<string[]> {
  const secrets: string[] = [];
  const folders = [""];
  for (const inner of folders) {
    const files: string[] = [];
    for (const entry of await fs.readdir(path.join(folder, inner), { withFileTypes: true }).catch(() => [])) {
      if (entry.name !== ".git") (entry.isDirectory() ? folders : files).push(path.join(inner, entry.name));
    }
    while (files.length) {
      signal.throwIfAborted();
      await Promise.all(
        files.splice(0, AT_ONCE).map(async (name) => {
          if (await isSecretFile(folder, name)) secrets.push(name);
        }),
      );
    }
  }
  return secrets;
}
