import fs from "node:fs";
import path from "node:path";

export const nearestExisting = (place: string): string =>
  fs.existsSync(place) ? place : nearestExisting(path.dirname(place));

/** On the disk where this folder is or would be. */
export function freeBytes(folder: string): number {
  const { bavail, bsize } = fs.statfsSync(nearestExisting(folder));
  return bavail * bsize;
}
