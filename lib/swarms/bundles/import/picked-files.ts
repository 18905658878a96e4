import { AppError, messageOf } from "@/lib/core/errors";
import { MAX_SWARM_BYTES } from "@/lib/swarms/schema";
import { unique } from "@/lib/swarms/values";
import { formatNumber } from "@/lib/core/text";
import type { PickedFile } from "./parse-file";
import { isBundledSwarm, isManifest, isSettings, isStagePage, platformAt, SETTINGS_FILES } from "./places";
import { filesNamedBy } from "./read-agents";

/** A folder on disk, in a zip or picked in a browser. */
export interface Folder {
  /** What each of its paths starts with: its name and a slash, or nothing. */
  prefix: string;
  paths: string[];
  /** Leaves out a path that is not in the folder. */
  read(paths: string[]): Promise<PickedFile[]>;
}

const MAX_FILES = 500;
const MAX_ZIP_BYTES = 64 * 1024 ** 2;

export const CLUTTER = /(^|\/)(node_modules\/|\.git\/|__MACOSX\/|worktrees\/|\._)/;
const AGENT_ENDING = /\.(md|markdown|toml)$/i;
/** A plugin keeps these beside its agents, in the same format. */
const NOT_FOR_AGENTS = /(^|\/)(commands|skills|rules)\//;
const SWARM_FILE = /(^|\/)(swarm|\.tfw\/swarms\/[^/]+)\.ya?ml$/;

/** The files of a folder that are worth reading, and those that they name for their prompts. */
export async function gatherFiles(folder: Folder): Promise<PickedFile[]> {
  const { sure, candidates } = choosePaths(folder);
  const seen = new Set<string>();
  const pickedFiles: PickedFile[] = [];
  let paths = unique([...sure, ...candidates]);
  while (paths.length) {
    for (const path of paths) seen.add(path);
    assertFewEnough(seen.size);
    const read = await folder.read(paths);
    pickedFiles.push(...read.map((picked) => ({ ...picked, isCandidate: candidates.includes(picked.path) })));
    paths = unique(read.flatMap(filesNamedBy)).filter((path) => !seen.has(path));
  }
  return pickedFiles;
}

/** A repository's agents are where its platforms look for them. In any other folder, every file may be one. */
function choosePaths({ prefix, paths }: Folder): { sure: string[]; candidates: string[] } {
  const inner = (path: string) => path.slice(prefix.length);
  const files = paths.filter((path) => !CLUTTER.test(inner(path)));
  const pages = files.filter((path) => AGENT_ENDING.test(path) && !isSettings(path));
  const isAtTop = (path: string) => !inner(path).includes("/");
  const settings = files.filter(
    (path) =>
      SETTINGS_FILES.some((file) => `/${path}`.endsWith(`/${file}`)) || (isAtTop(path) && isSettings(path)),
  );
  const inAgents = pages.filter((path) => /(^|\/)agents\//.test(inner(path)));

  const placed = [...files.filter(isBundledSwarm), ...pages.filter(platformAt)];
  if (placed.length)
    return {
      sure: [...placed, ...settings, ...pages.filter(isStagePage), ...files.filter(isManifest)],
      candidates: inAgents.filter((path) => inner(path).startsWith("agents/") && !platformAt(path)),
    };
  // In a large folder, a subfolder that is called agents settles where they are.
  const others = pages.filter((path) => !NOT_FOR_AGENTS.test(inner(path)));
  return {
    sure: [...files.filter((path) => SWARM_FILE.test(path)), ...settings],
    candidates: inAgents.length && others.length > MAX_FILES / 2 ? inAgents : others,
  };
}

const isZip = (path: string) => /\.zip$/i.test(path);

/** Call it before reading a file. */
export function assertSmallEnough(path: string, size: number): void {
  const limit = isZip(path) ? MAX_ZIP_BYTES : MAX_SWARM_BYTES;
  if (size > limit) throw new AppError("too_large", `${path} is over ${formatNumber(limit / 1024)} kB.`);
}

export function assertFewEnough(count: number): void {
  if (count > MAX_FILES)
    throw new AppError(
      "too_large",
      `There are over ${MAX_FILES} files that may be agents. Choose those that you want, or their folder.`,
    );
}

/** A zip gives the files in it; any other file stands for itself. */
export async function unpack(picked: PickedFile): Promise<PickedFile[]> {
  if (!isZip(picked.path)) return [picked];
  // Loaded here, so that a page fetches the zip library only when someone picks a zip.
  const { openZip } = await import("@/lib/core/zip");
  const { entries } = await openZip(new Blob([picked.bytes as BlobPart]), picked.path);
  const byPath = new Map(entries.map((entry) => [entry.path, entry]));
  return gatherFiles({
    prefix: "",
    paths: [...byPath.keys()],
    async read(paths) {
      const wanted = paths.flatMap((path) => byPath.get(path) ?? []);
      for (const { path, size } of wanted) assertSmallEnough(path, size);
      return Promise.all(wanted.map(async ({ path, read }) => ({ path, bytes: await read() }))).catch(
        (error: unknown) => {
          throw new AppError("invalid", `${picked.path} is not a readable zip: ${messageOf(error)}.`);
        },
      );
    },
  });
}
