import fs from "node:fs";
import path from "node:path";
import { AppError } from "@/lib/core/errors";
import { SETTINGS_FILES, settingsAbove, SEARCHED_FOLDERS } from "../import/places";
import { assertSmallEnough, CLUTTER, gatherFiles, unpack } from "../import/picked-files";
import type { PickedFile } from "../import/parse-file";

/** The swarm and agent files at some paths, each once, with the settings that hold for them. */
export async function readPickedFiles(locations: string[]): Promise<PickedFile[]> {
  const places = locations.map((location) => withSlashes(path.join(location, ".")));
  const picked = (await Promise.all(places.map(readPlace))).flat();
  const settings = places.flatMap(settingsFor).filter(isFile);
  const pickedFiles = [...settings.map((file) => ({ ...read(file), isContext: true })), ...picked];
  return [...new Map(pickedFiles.map((file) => [file.path, file])).values()];
}

/** A path that is typed from inside a platform's folder does not show that folder. */
function settingsFor(place: string): string[] {
  const shown = settingsAbove(place);
  if (shown.length) return shown;
  return settingsAbove(withSlashes(path.resolve(place))).map((file) => withSlashes(path.relative(".", file)));
}

async function readPlace(location: string): Promise<PickedFile[]> {
  const stats = statsOf(location);
  if (!stats) throw new AppError("not_found", `There is no file or folder ${location}.`);
  return stats.isDirectory() ? readFolder(location) : unpack(read(location));
}

/** In a repository, only the folders where agents and bundles belong are searched. */
function readFolder(folder: string): Promise<PickedFile[]> {
  const prefix = folder === "." ? "" : folder.replace(/\/?$/, "/");
  const placed = SEARCHED_FOLDERS.flatMap((inner) => listUnder(`${prefix}${inner}/`));
  const paths = placed.length
    ? [...placed, ...listUnder(`${prefix}agents/`), ...SETTINGS_FILES.map((file) => prefix + file)]
    : listUnder(prefix);
  const listed = new Set(paths);
  const root = path.join(fs.realpathSync(folder), path.sep);
  // A file that another one names is read only if it lies inside the folder, wherever a link may lead.
  const mayRead = (file: string) =>
    isFile(file) && (listed.has(file) || fs.realpathSync(file).startsWith(root));
  return gatherFiles({ prefix, paths, read: async (wanted) => wanted.filter(mayRead).map(read) });
}

/** Linked folders are followed, as teams share agents that way, but each only once. */
function listUnder(prefix: string, visited = new Set<string>()): string[] {
  const folder = prefix || ".";
  if (!statsOf(folder)?.isDirectory() || visited.has(fs.realpathSync(folder))) return [];
  visited.add(fs.realpathSync(folder));
  return fs.readdirSync(folder).flatMap((name) => {
    if (CLUTTER.test(`${name}/`)) return [];
    return isFile(prefix + name) ? prefix + name : listUnder(`${prefix}${name}/`, visited);
  });
}

const statsOf = (location: string) => (fs.existsSync(location) ? fs.statSync(location) : undefined);

const isFile = (location: string) => statsOf(location)?.isFile() === true;

const withSlashes = (location: string) => location.replaceAll(path.sep, "/");

function read(file: string): PickedFile {
  assertSmallEnough(file, fs.statSync(file).size);
  return { path: file, bytes: fs.readFileSync(file) };
}
