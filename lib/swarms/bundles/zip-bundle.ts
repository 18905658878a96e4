import { strToU8, zipSync } from "fflate";
import type { Bundle } from "./bundle";
import { manifestFile, manifestOf } from "./manifest";

/** A zip stores local time, so this is the same bytes in every time zone. */
const MODIFIED = new Date(2000, 0, 1);

/** With its manifest, so that `swarmboard bundle` later knows the unpacked files as its own. */
export function zipBundle(bundle: Bundle): Uint8Array {
  const files = [...bundle.files, manifestFile(manifestOf(bundle))];
  const entries = Object.fromEntries(files.map(({ path, content }) => [path, strToU8(content)]));
  return zipSync(entries, { mtime: MODIFIED });
}
