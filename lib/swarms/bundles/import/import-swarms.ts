import { baseName } from "@/lib/projects/documents/path-rules";
import { AppError, isAppError } from "@/lib/core/errors";
import { decodeSwarmFile } from "@/lib/swarms/decode-swarm-file";
import { readSwarm } from "@/lib/swarms/parse-swarm";
import { PLATFORMS, swarmName, type Swarm } from "@/lib/swarms/schema";
import { agentName } from "@/lib/swarms/stages";
import { stringifySwarm } from "@/lib/swarms/stringify-swarm";
import { stageFiles } from "../build-bundle";
import { fingerprint, meaningHash, parseManifest } from "../manifest";
import { meansTheSame } from "../meaning";
import { planBundle } from "../plan";
import { textIn, type PickedFile } from "./parse-file";
import { isManifest, isSettings, isStagePage } from "./places";
import { readAgents } from "./read-agents";
import { swarmOfAgents } from "./swarm-of-agents";

export interface FoundSwarm {
  swarm: Swarm;
  /** The swarm's YAML. A swarm file's text is kept as written, comments included. */
  source: string;
  /** A swarm file comes back whole; agent files hold only part of what a swarm says. */
  from: "swarm file" | "agent files";
  warnings: string[];
}

const isSwarmFile = ({ path }: PickedFile) => /\.(ya?ml|json)$/i.test(path) && !isSettings(path);

/**
 * The way back. Each bundle gives its swarm, and the agent files that belong to none become one more swarm,
 * called `name`. A file that cannot be read is a warning, as long as something else can.
 */
export function importSwarms(
  picked: PickedFile[],
  name?: string,
): { found: FoundSwarm[]; warnings: string[] } {
  const fault = name === undefined ? undefined : swarmName.safeParse(name).error?.issues[0];
  if (fault) throw new AppError("invalid", `The swarm's name ${fault.message}.`);

  const files = picked.filter(({ path }) => !isManifest(path)).sort((a, b) => (a.path < b.path ? -1 : 1));
  const { agents, warnings } = readAgents(
    files.filter((file) => !isSwarmFile(file) && !isStagePage(file.path)),
  );
  const isAsExported = exportedTexts(picked);
  const found: FoundSwarm[] = [];
  function addOrWarn(read: () => FoundSwarm) {
    try {
      found.push(read());
    } catch (error) {
      if (!isAppError(error)) throw error;
      warnings.push(error.message);
    }
  }

  const bundled = new Set<string>();
  for (const { path, bytes } of files.filter(isSwarmFile))
    addOrWarn(() => {
      const text = decodeSwarmFile(bytes, path);
      const swarm = readSwarm(text, path);
      const names = swarm.stages.map((stage) => agentName(swarm, stage));
      for (const agent of names) bundled.add(agent);
      const own = agents.filter((agent) => names.includes(agent.name)).map((agent) => agent.path);
      const isPage = (file: PickedFile) =>
        isStagePage(file.path) && file.path.includes(`/workflows/${swarm.name}/`);
      const exported = files.filter((file) => own.includes(file.path) || isPage(file));
      const changed = exported.filter((file) => !isAsExported(file));
      return { swarm, source: text, from: "swarm file", warnings: describeEdits(swarm, changed) };
    });

  const loose = agents.filter((agent) => !bundled.has(agent.name));
  if (loose.length)
    addOrWarn(() => {
      const made = swarmOfAgents(loose, name);
      return { ...made, source: stringifySwarm(made.swarm), from: "agent files" };
    });

  if (found.length) return { found, warnings };
  throw new AppError(
    "invalid",
    ["Found no swarm file, bundle or agent that can be read.", ...warnings].join("\n"),
  );
}

/** Tells the files that a manifest vouches for. An earlier release wrote other templates, and that is nobody's edit. */
function exportedTexts(picked: PickedFile[]): (file: PickedFile) => boolean {
  const hashes = new Set(
    picked
      .filter(({ path }) => isManifest(path))
      .flatMap((file) => {
        try {
          const { files, meanings } = parseManifest({ path: file.path, content: textIn(file) });
          return [...Object.values(files), ...Object.values(meanings)];
        } catch {
          // The swarm can be imported without it.
          return [];
        }
      }),
  );
  return (file) => {
    const content = textIn(file);
    return hashes.has(fingerprint(content)) || hashes.has(meaningHash({ path: file.path, content }));
  };
}

/** An edit made in a bundle's other files is not in its swarm file, and would otherwise be lost unnoticed. */
function describeEdits(swarm: Swarm, exported: PickedFile[]): string[] {
  const expected = PLATFORMS.flatMap((platform) => stageFiles(planBundle(swarm, platform)));
  const isUnedited = (file: PickedFile) => {
    const text = textIn(file);
    const here = expected.filter(({ path }) => `/${file.path}`.endsWith(`/${path}`));
    const versions = here.length
      ? here
      : expected.filter(({ path }) => baseName(path) === baseName(file.path));
    return versions.some(({ path, content }) => text === content || meansTheSame(path, content, text));
  };
  return exported
    .filter((file) => !isUnedited(file))
    .map(
      ({ path }) => `${path} differs from what the swarm file gives, and only the swarm file is imported.`,
    );
}
