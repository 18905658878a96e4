import { recordActivity } from "@/lib/accounts/record-activity";
import type { ArgsOf } from "@/lib/core/api/contract";
import type { ProjectContext } from "@/lib/core/api/operation";
import { deleteDocuments, lockingDocuments, writeDocuments } from "@/lib/projects/documents/write-documents";
import { AppError } from "@/lib/core/errors";
import { routes } from "@/lib/core/routes";
import type * as contracts from "./contracts";
import { parseStoredSwarm } from "./parse-stored-swarm";
import { requireSwarm } from "./parse-swarm";
import { findSwarmFile, loadSwarmFile } from "./resolve-swarm";
import { swarmPath } from "./swarm-path";

/** Problems do not stop a save: a swarm that cannot run or be exported yet is kept as a draft. */
export function saveSwarm(
  { actor, project }: ProjectContext,
  { swarm: name, source, baseVersion, note }: ArgsOf<typeof contracts.saveSwarm>,
) {
  requireSwarm(parseStoredSwarm(swarmPath(name), source), swarmPath(name));
  return lockingDocuments(project, async () => {
    const file = await findSwarmFile(project, name);
    const latest = file?.revision ?? 0;
    // A save whose reply was lost is sent again, and must not conflict with the version that it made.
    if (latest === baseVersion + 1 && file?.text === source) return { name, version: latest, changed: false };
    if (baseVersion !== latest)
      throw new AppError("conflict", explainConflict(name, baseVersion, latest), { version: latest });
    const [written] = await writeDocuments(
      project,
      [{ path: file?.path ?? swarmPath(name), content: source }],
      {
        author: actor,
        origin: "edit",
        note: note || undefined,
      },
    );
    const { revision: version = latest, changed = false } = written ?? {};
    if (changed)
      await recordActivity(actor, {
        type: "swarm.saved",
        summary: `saved version ${version} of the swarm ${name}${note ? `: ${note}` : ""}`,
        projectId: project.id,
        href: routes.swarm(project.slug, name),
        data: { swarm: name, version },
      });
    return { name, version, changed };
  });
}

function explainConflict(name: string, base: number, latest: number): string {
  if (!latest) return `The swarm ${name} was deleted after you opened it.`;
  if (!base) return `The project already has a swarm ${name}.`;
  return `The swarm ${name} is at version ${latest}, and you changed version ${base}.`;
}

export async function restoreSwarmVersion(
  context: ProjectContext,
  { version, ...input }: ArgsOf<typeof contracts.restoreSwarmVersion>,
) {
  const { source } = await loadSwarmFile(context.project, input.swarm, version);
  return saveSwarm(context, { ...input, source, note: `Restored version ${version}` });
}

export function deleteSwarm(
  { actor, project }: ProjectContext,
  { swarm: name, baseVersion }: ArgsOf<typeof contracts.deleteSwarm>,
) {
  return lockingDocuments(project, async () => {
    const file = await findSwarmFile(project, name);
    if (!file) throw new AppError("not_found", `The project has no swarm "${name}" of its own.`);
    if (baseVersion !== undefined && baseVersion !== file.revision)
      throw new AppError(
        "conflict",
        `The swarm ${name} is at version ${file.revision}, and you saw version ${baseVersion}.`,
        { version: file.revision },
      );
    await deleteDocuments(project, [file.path], actor);
    await recordActivity(actor, {
      type: "swarm.deleted",
      summary: `deleted the swarm ${name}`,
      projectId: project.id,
      href: routes.swarms(project.slug),
      data: { swarm: name },
    });
    return {};
  });
}
