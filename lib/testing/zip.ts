import { openZip } from "@/lib/core/zip";

/** Each file's text, by its path without `root`. */
export async function textsInZip(bytes: Uint8Array, root: string | RegExp = "") {
  const texts: Record<string, string> = {};
  for (const { path, read } of (await openZip(new Blob([bytes as BlobPart]), "The download")).entries)
    texts[path.replace(root, "")] = new TextDecoder().decode(await read());
  return texts;
}
