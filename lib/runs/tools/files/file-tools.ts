import { tool, zodSchema, type ToolSet } from "ai";
import { z } from "zod";
import { storable } from "@/lib/core/storable";
import type { Allowance } from "../allowance";
import { excerpt, offset } from "../excerpt";
import type { GivenAddresses } from "../web/given-addresses";
import type { ProjectFiles } from "./project-files";
import { sourceIdOf } from "@/lib/tfw/evidence/source-file";

const MAX_ENTRIES = 300;
const MAX_MATCHING_FILES = 30;
const LINES_PER_FILE = 4;
const SEARCH_MS = 15_000;

const folder = z.string().max(1000).optional().describe("A folder's path; by default the whole project");

/** Made once, because every model call sends their JSON Schema. */
const INPUTS = {
  list: zodSchema(z.object({ folder })),
  read: zodSchema(z.object({ path: z.string().max(1000).describe("From the project's root"), offset })),
  search: zodSchema(z.object({ query: z.string().max(300).describe("Plain words, not a pattern"), folder })),
};

/** Models write `./src`, `/src` and `src\lib`. Whatever comes out is only ever looked up in the list of files. */
const tidyPath = (path: string) =>
  storable(path)
    .split(/[/\\]/)
    .filter((name) => name && name !== ".")
    .join("/");

const prefixOf = (path = "") => tidyPath(path) && `${tidyPath(path)}/`;

export const readingTools = (
  files: ProjectFiles,
  allowance: Allowance,
  addresses: GivenAddresses,
  sourceRoom: number,
): ToolSet => ({
  list_files: tool({
    description: "List the project's files. A large folder is shown one level deep.",
    inputSchema: INPUTS.list,
    execute: async ({ folder }) => listFolder(await files.paths(), prefixOf(folder)),
  }),
  read_file: tool({
    description: `Read one of the project's files, with line numbers. You may open ${allowance.limits.files} in all.`,
    inputSchema: INPUTS.read,
    async execute({ path, offset }) {
      const text = await files.read(tidyPath(path));
      allowance.takeFile(tidyPath(path));
      if (await files.isInCheckout(tidyPath(path))) addresses.readInCheckout(tidyPath(path), text);
      return excerpt(
        linesOf(text)
          .map((line, index) => `${index + 1}\t${line}`)
          .join("\n"),
        offset,
        sourceIdOf(tidyPath(path)) ? sourceRoom : undefined,
      );
    },
  }),
});

/** Takes note of a file that an earlier attempt read, as read before anything that attempt wrote. */
export async function recallFile(
  files: ProjectFiles,
  addresses: GivenAddresses,
  { input, output, since }: { input: unknown; output: string; since: Date },
): Promise<void> {
  const path = tidyPath((input as { path: string }).path);
  if (await files.isInCheckout(path)) addresses.readInCheckout(path, output, new Date(+since - 1));
}

const linesOf = (text: string) => text.replace(/\r?\n$/, "").split(/\r?\n/);

function listFolder(all: string[], prefix: string): string {
  const paths = all.filter((path) => path.startsWith(prefix));
  if (paths.length <= MAX_ENTRIES) return paths.join("\n") || "There are no files there.";
  const counts = new Map<string, number>();
  for (const path of paths) {
    const entry = path.slice(0, path.indexOf("/", prefix.length) + 1) || path;
    counts.set(entry, (counts.get(entry) ?? 0) + 1);
  }
  const lines = [...counts].map(([entry, count]) =>
    entry.endsWith("/") ? `${entry} (${count} files)` : entry,
  );
  const rest =
    lines.length > MAX_ENTRIES ? [`[${lines.length - MAX_ENTRIES} more. Search to find one.]`] : [];
  return [...lines.slice(0, MAX_ENTRIES), ...rest].join("\n");
}

export const searchTool = (files: ProjectFiles): ToolSet => ({
  search_files: tool({
    description:
      "Find the project's files that hold all of some words, and show their best lines. Case does not matter.",
    inputSchema: INPUTS.search,
    execute: ({ query, folder }, { abortSignal }) => search(files, query, prefixOf(folder), abortSignal),
  }),
});

async function search(files: ProjectFiles, query: string, prefix: string, signal?: AbortSignal) {
  const words = query.toLowerCase().match(/[^\s"]+/g);
  if (!words) return "Give at least one word.";
  const deadline = Date.now() + SEARCH_MS;
  const found: string[] = [];
  for (const path of await files.candidates(query, prefix)) {
    signal?.throwIfAborted();
    if (found.length === MAX_MATCHING_FILES || Date.now() > deadline)
      return [...found, "[Not every file was searched. Name a folder, or add a word.]"].join("\n");
    const lines = bestLines(await files.read(path).catch(() => ""), words);
    if (lines.length) found.push(lines.map(({ number, text }) => `${path}:${number}: ${text}`).join("\n"));
  }
  return found.join("\n") || "No file holds all of these words.";
}

function bestLines(text: string, words: string[]) {
  const lower = text.toLowerCase();
  if (!words.every((word) => lower.includes(word))) return [];
  return linesOf(text)
    .map((line, index) => ({
      line,
      number: index + 1,
      hits: words.filter((word) => line.toLowerCase().includes(word)),
    }))
    .filter(({ hits }) => hits.length)
    .sort((a, b) => b.hits.length - a.hits.length)
    .slice(0, LINES_PER_FILE)
    .map(({ line, number, hits: [first = ""] }) => {
      const from = Math.max(0, line.toLowerCase().indexOf(first) - 100);
      return { number, text: storable(line.slice(from, from + 240).trim()) };
    });
}
