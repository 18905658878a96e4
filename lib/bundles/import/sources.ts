import { unzipSync } from "fflate";
import { AppError, isAppError, messageOf } from "@/lib/errors";
import { MAX_SWARM_BYTES } from "@/lib/swarms/schema";
import { formatNumber } from "@/lib/text";

export interface Source {
  path: string;
  bytes: Uint8Array;
}

const MAX_SOURCES = 500;
const MAX_ZIP_BYTES = 64 * 1024 ** 2;

const SWARM_FILE = /(^|\/)\.tfw\/workflows\/[^/]+\/swarm\.yaml$/;
const AGENT_FILE = /(^|\/)\.claude\/agents\/.+\.md$|(^|\/)\.codex\/agents\/.+\.toml$/i;
/** When the folder that was picked is an agents folder itself. */
const INSIDE_AGENTS = /^agents\/.+\.(md|toml)$/i;
const CLUTTER = /(^|\/)(node_modules|\.git|__MACOSX|worktrees)\//;

/** Whether a file in a picked folder or zip is worth reading. */
export const isSource = (path: string) =>
  !CLUTTER.test(path) && [SWARM_FILE, AGENT_FILE, INSIDE_AGENTS].some((pattern) => pattern.test(path));

const isZip = (path: string) => /\.zip$/i.test(path);

/** Call it before reading, with the file's place among those taken. */
export function assertWithinLimits(path: string, size: number, index = 0): void {
  const limit = isZip(path) ? MAX_ZIP_BYTES : MAX_SWARM_BYTES;
  if (size > limit) throw new AppError("too_large", `${path} is over ${formatNumber(limit / 1024)} kB.`);
  if (index >= MAX_SOURCES)
    throw new AppError("too_large", `There are over ${MAX_SOURCES} agent files. Choose those that you want.`);
}

/** A zip gives the sources in it; any other file stands for itself. */
export function unpack(source: Source): Source[] {
  if (!isZip(source.path)) return [source];
  let count = 0;
  try {
    const entries = unzipSync(source.bytes, {
      filter({ name, originalSize }) {
        if (!isSource(name.replaceAll("\\", "/"))) return false;
        assertWithinLimits(name, originalSize, count++);
        return true;
      },
    });
    return Object.entries(entries).map(([name, bytes]) => ({ path: name.replaceAll("\\", "/"), bytes }));
  } catch (error) {
    if (isAppError(error)) throw error;
    throw new AppError("invalid", `${source.path} is not a readable zip: ${messageOf(error)}.`);
  }
}
