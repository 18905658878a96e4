import fs from "node:fs";
import path from "node:path";
import { hashOf } from "@/lib/projects/documents/hash";
import { variantHashes } from "@/lib/projects/documents/line-end-variants";
import { readFolder } from "../disk/read-folder";
import type { SelectedFile, Skipped } from "../import/selection";

export interface LocalFile extends SelectedFile {
  hashes: ReturnType<typeof variantHashes>;
  changedAt: number;
}

export interface Scan {
  files: LocalFile[];
  skipped: Skipped[];
}

/** Hashes the checkout's files, reading again only those that were touched since `earlier`. */
export async function scanCheckout(root: string, earlier?: Scan): Promise<Scan> {
  const { files, skipped } = await readFolder(root);
  const hashed = new Map(earlier?.files.map((file) => [file.originalPath, file]));
  const scan: Scan = { files: [], skipped };
  for (const file of files) {
    try {
      const changedAt = fs.statSync(path.join(root, file.originalPath)).ctimeMs;
      const known = hashed.get(file.originalPath);
      const same = known?.changedAt === changedAt && known.size === file.size;
      scan.files.push(same ? known : { ...file, hashes: variantHashes(await file.read()), changedAt });
    } catch {
      // Gone since it was listed, or unreadable. The plan looks at the disk again before it deletes anything.
    }
  }
  return scan;
}

export const fingerprintOf = ({ files }: Scan) =>
  hashOf(Buffer.from(files.map((file) => file.path + file.hashes[0]).join("\n")));
