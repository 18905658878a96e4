import { zipOf } from "@/lib/core/zip";
import type { Bundle } from "./bundle";
import { manifestFile, manifestOf } from "./manifest";

/** With its manifest, so that `swarmboard bundle` later knows the unpacked files as its own. */
export function zipBundle(bundle: Bundle): Promise<Uint8Array> {
  const files = [...bundle.files, manifestFile(manifestOf(bundle))];
  return zipOf(Object.fromEntries(files.map(({ path, content }) => [path, content])));
}
