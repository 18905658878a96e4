import { unzipSync, type UnzipFileFilter } from "fflate";
import { baseName } from "@/lib/projects/documents/path-rules";
import { AppError, isAppError, messageOf } from "@/lib/core/errors";
import { MAX_SWARM_BYTES } from "@/lib/swarms/schema";
import { unique } from "@/lib/swarms/values";
import { formatNumber } from "@/lib/core/text";
import { isBundledSwarm, isSettings, isStagePage, platformAt, SETTINGS_FILES } from "./places";
import { filesNamedBy } from "./read-agents";

export interface PickedFile {
  path: string;
  bytes: Uint8Array;
  /** The file lay in a folder that may hold anything, so only its content can show that it is an agent. */
  isCandidate?: boolean;
  /** Settings that were not picked themselves. They complete the picked agents, and add none. */
  isContext?: boolean;
}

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
      sure: [...placed, ...settings, ...pages.filter(isStagePage)],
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

/** A zip gives the sources in it; any other file stands for itself. */
export async function unpack(picked: PickedFile): Promise<PickedFile[]> {
  if (!isZip(picked.path)) return [picked];
  const pathOf = (name: string) => name.replaceAll("\\", "/");
  const paths: string[] = [];
  unzip(picked, ({ name }) => {
    if (baseName(pathOf(name))) paths.push(pathOf(name));
    return false;
  });
  return gatherFiles({
    prefix: "",
    paths,
    async read(wanted) {
      const entries = unzip(picked, ({ name, originalSize }) => {
        if (!wanted.includes(pathOf(name))) return false;
        assertSmallEnough(name, originalSize);
        return true;
      });
      return Object.entries(entries).map(([name, bytes]) => ({ path: pathOf(name), bytes }));
    },
  });
}

function unzip({ path, bytes }: PickedFile, filter: UnzipFileFilter) {
  try {
    return unzipSync(bytes, { filter });
  } catch (error) {
    if (isAppError(error)) throw error;
    throw new AppError("invalid", `${path} is not a readable zip: ${messageOf(error)}.`);
  }
}
