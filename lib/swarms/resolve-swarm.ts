import { db } from "@/lib/core/db/client";
import type { Project } from "@/lib/core/db/generated/client";
import { readDocuments } from "@/lib/projects/documents/read-documents";
import { AppError } from "@/lib/core/errors";
import { decodeText } from "@/lib/tfw/encoding";
import { parseStoredSwarm } from "./parse-stored-swarm";
import { requireSwarm } from "./parse-swarm";
import { findPreset, PRESETS } from "./presets";
import type { Swarm } from "./schema";
import { stringifySwarm } from "./stringify-swarm";
import { swarmPath, swarmPaths } from "./swarm-path";
import { inWords } from "@/lib/tfw/markdown/write";

type ProjectRef = Pick<Project, "id">;

interface SwarmFile {
  path: string;
  source: string;
  /** Null for a preset that the project has not saved. */
  version: number | null;
}

export async function findSwarmFile(project: ProjectRef, name: string) {
  const [file] = await readDocuments(project.id, swarmPaths(name));
  return file;
}

/** The text of a version, by default the latest. A project's own swarm hides a preset of the same name. */
export async function loadSwarmFile(
  project: ProjectRef,
  name: string,
  version?: number | null,
): Promise<SwarmFile> {
  const file = await findSwarmFile(project, name);
  if (version != null && version !== file?.revision) return loadVersion(project, name, version, file?.path);
  if (file) return { path: file.path, source: file.text, version: file.revision };
  const preset = findPreset(name);
  if (preset) return { path: swarmPath(name), source: stringifySwarm(preset), version: null };
  const presets = inWords(PRESETS.map((known) => known.name));
  throw new AppError("not_found", `There is no swarm "${name}" in this project. The presets are ${presets}.`);
}

/** Deleted swarm files are searched too, because a run goes on naming its version. */
async function loadVersion(project: ProjectRef, name: string, version: number, livePath?: string) {
  const paths = livePath ? [livePath] : swarmPaths(name);
  const revision = await db().revision.findFirst({
    where: { number: version, document: { projectId: project.id, path: { in: paths } } },
    select: { content: true, document: { select: { path: true } } },
  });
  if (!revision) throw new AppError("not_found", `The swarm "${name}" has no version ${version}.`);
  return { path: revision.document.path, source: decodeText(revision.content).text, version };
}

/** The swarm that a name means in a project. One whose file cannot be read is refused, with the lines at fault. */
export async function resolveSwarm(
  project: ProjectRef,
  name: string,
  version?: number | null,
): Promise<{ swarm: Swarm; version: number | null }> {
  const stored = await loadSwarmFile(project, name, version);
  return {
    swarm: requireSwarm(parseStoredSwarm(stored.path, stored.source), stored.path),
    version: stored.version,
  };
}
