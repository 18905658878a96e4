import { baseName } from "@/lib/projects/documents/path-rules";
import { messageOf } from "@/lib/core/errors";
import { isSame } from "@/lib/swarms/values";
import { agentOf, promptFilesOf, type Definition, type ImportedAgent } from "./agent-of";
import { isToml, parseFile, textIn, type Fields, type PickedFile } from "./parse-file";
import { isSettings, platformAt } from "./places";
import { readSettings, type Entry } from "./read-settings";

const MAX_NAMED = 10;

/** The agents that these files define, each put together from its file and its platform's settings. */
export function readAgents(pickedFiles: PickedFile[]): { agents: ImportedAgent[]; warnings: string[] } {
  const warnings: string[] = [];
  function orSkip<Result>(label: string, read: () => Result[]): Result[] {
    try {
      return read();
    } catch (error) {
      warnings.push(`${label} is skipped: ${messageOf(error)}.`);
      return [];
    }
  }

  // Files that are picked one by one in a browser come without their folders.
  const find = (path: string) =>
    pickedFiles.find((picked) => picked.path === path) ??
    pickedFiles.find((picked) => picked.path === baseName(path));
  const named = new Set(pickedFiles.flatMap(filesNamedBy).map(find));
  const files = pickedFiles.filter(({ path }) => !isSettings(path));
  const notAgents = files.filter((file) => file.isCandidate && !named.has(file) && !looksLikeAgent(file));
  const defined = files
    .filter((file) => !notAgents.includes(file) && (isToml(file.path) || !named.has(file)))
    .flatMap((file) => orSkip(file.path, () => [definitionOf(file)]));

  const settings = pickedFiles
    .filter(({ path }) => isSettings(path))
    .flatMap((picked) => orSkip(picked.path, () => [{ ...picked, ...readSettings(picked) }]));
  const completed = new Set<Definition>();
  const declared = settings.flatMap(({ path, platform, entries, isContext }) =>
    entries.flatMap((entry) =>
      orSkip(`${entry.name} in ${path}`, (): Definition[] => {
        const own = defined.find((agent) =>
          entry.file
            ? agent.path === find(entry.file)?.path
            : (agent.platform ?? platform) === platform && (agent.fields.name ?? agent.name) === entry.name,
        );
        if (own) {
          completed.add(own);
          return [withEntry(own, entry, path)];
        }
        if (isContext) return [];
        if (entry.file) throw new Error(`its file ${entry.file} was not read`);
        return [
          { path, label: `${entry.name} in ${path}`, platform, name: entry.name, fields: entry.fields },
        ];
      }),
    ),
  );

  function readPrompt(path: string): string {
    const picked = find(path);
    if (!picked) throw new Error(`its prompt is in ${path}, which was not read`);
    return textIn(picked);
  }
  const agents = [...defined.filter((agent) => !completed.has(agent)), ...declared].flatMap((definition) =>
    orSkip(definition.label, () => [agentOf(definition, readPrompt)]),
  );

  for (const { path, platform, shared } of settings)
    if (shared.length && agents.some((agent) => agent.platform === platform))
      warnings.push(`${path} holds for every agent, and is not imported: ${shared.join(", ")}.`);
  if (notAgents.length) warnings.push(describeNotAgents(notAgents));
  return { agents, warnings };
}

/** The other files that a settings or Codex file points to. One that cannot be read is reported later. */
export function filesNamedBy(picked: PickedFile): string[] {
  const { path } = picked;
  try {
    if (!isSettings(path)) return isToml(path) ? promptFilesOf(path, parseFile(picked).fields) : [];
    return readSettings(picked).entries.flatMap(({ file, fields }) => [
      ...(file && isToml(file) ? [file] : []),
      ...promptFilesOf(path, fields),
    ]);
  } catch {
    return [];
  }
}

function definitionOf(picked: PickedFile): Definition {
  const { path } = picked;
  const file = baseName(path);
  const byName = isToml(file) ? "codex" : /\.(agent|chatmode)\.md$/i.test(file) ? "copilot" : undefined;
  const name = file.replace(/(\.agent|\.chatmode)?\.\w+$/i, "");
  return { path, label: path, platform: byName ?? platformAt(path), name, ...parseFile(picked) };
}

/** Where both give a key, the agent's own file wins. */
function withEntry(own: Definition, { name, fields }: Entry, settingsPath: string): Definition {
  const overruled = Object.keys(fields)
    .filter((key) => key in own.fields && !isSame(fields[key], own.fields[key]))
    .map((key) => `the other ${key} in ${settingsPath}`);
  return { ...own, name, fields: { ...fields, ...own.fields }, overruled };
}

/** Skills and a site's pages have front matter too. A file that is broken may be an agent, and gets its own warning. */
function looksLikeAgent(picked: PickedFile): boolean {
  if (/^skill\.md$/i.test(baseName(picked.path))) return false;
  let fields: Fields;
  try {
    ({ fields } = parseFile(picked));
  } catch {
    return /^\s*---|developer_instructions/.test(textIn(picked));
  }
  const has = (keys: RegExp) => Object.keys(fields).some((key) => keys.test(key));
  if (isToml(picked.path)) return has(/instructions/i);
  return has(/^(name|tools|model|mode)$/i) || (has(/^description$/i) && !has(/^title$/i));
}

function describeNotAgents(files: PickedFile[]): string {
  const paths = files.slice(0, MAX_NAMED).map(({ path }) => path);
  const more = files.length > MAX_NAMED ? ` and ${files.length - MAX_NAMED} more` : "";
  return `Skipped, as not an agent's file: ${paths.join(", ")}${more}.`;
}
