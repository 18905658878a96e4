import type { ProjectContext } from "@/lib/core/api/operation";
import { readDocuments } from "@/lib/projects/documents/read-documents";
import { generalProblems } from "./problems/check-swarm";
import { parseStoredSwarm } from "./parse-stored-swarm";
import type { ParsedSwarm } from "./parse-swarm";
import { PRESETS } from "./presets";
import { swarmNameAt, SWARMS_FOLDER } from "./swarm-path";

/** A project's swarm files, parsed. Of NAME.yaml and NAME.yml, the first counts. */
export async function readSwarmFiles(projectId: string) {
  const documents = await readDocuments(projectId, { path: { startsWith: SWARMS_FOLDER } });
  return documents.flatMap((file) => {
    const name = swarmNameAt(file.path);
    if (!name || documents.find(({ path }) => swarmNameAt(path) === name) !== file) return [];
    return {
      name,
      version: file.revision,
      updatedAt: file.updatedAt,
      ...parseStoredSwarm(file.path, file.text),
    };
  });
}

export async function listSwarms({ project }: ProjectContext) {
  const own = await readSwarmFiles(project.id);
  const presets = PRESETS.filter(({ name }) => !own.some((file) => file.name === name)).map((swarm) => ({
    name: swarm.name,
    version: null,
    updatedAt: null,
    swarm,
    problems: [],
  }));
  return { items: [...own, ...presets].map((entry) => ({ ...entry, ...summarize(entry) })) };
}

function summarize({ swarm, problems: [problem] }: ParsedSwarm) {
  const error = swarm && generalProblems(swarm).find(({ severity }) => severity === "error");
  return {
    kind: swarm?.kind ?? "research",
    description: swarm?.description ?? null,
    execution: swarm?.execution ?? null,
    depth: swarm?.depth ?? null,
    stages: swarm?.stages.map(({ id, mindset }) => ({ id, mindset: mindset.name })) ?? [],
    problem: problem ? `Line ${problem.line}: ${problem.message}` : (error?.message ?? null),
  };
}
